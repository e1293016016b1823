// The calls of the C library that Match needs. wuzi.h explains them.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Wuzi
{
    /// <summary>Frees a native object once it is disposed of and no call is using it.</summary>
    sealed class Handle : SafeHandle
    {
        readonly Action<IntPtr> free;

        public Handle() : base(IntPtr.Zero, true) { }

        public Handle(IntPtr pointer, Action<IntPtr> free) : this()
        {
            this.free = free;
            SetHandle(pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            free(handle);
            return true;
        }
    }

    static class Native
    {
        // iOS and WebGL link the library into the program itself.
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "wuzi";
#endif
        public const int MaxTurnBytes = 256;
        const int MaxPoints = 26 * 26;

        public delegate Status Maker(out IntPtr made);
        public delegate Status Filler<T>(T[] buffer, UIntPtr capacity, out UIntPtr count);

        public static void Check(Status status)
        {
            if (status != Status.Ok) throw new WuziException(status, Marshal.PtrToStringUTF8(wuzi_last_error()));
        }

        public static Handle Make(Maker make, Action<IntPtr> free)
        {
            Check(make(out IntPtr pointer));
            return new Handle(pointer, free);
        }

        public static string LastWarning() => Marshal.PtrToStringUTF8(wuzi_last_warning());

        /// <summary>UTF-8 with a final NUL, or null.</summary>
        public static byte[] Encode(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        public static string Decode(byte[] text) => Encoding.UTF8.GetString(text, 0, Array.IndexOf(text, (byte)0));

        public static string Text(Filler<byte> fill)
        {
            var buffer = new byte[MaxTurnBytes];
            Status status = fill(buffer, (UIntPtr)buffer.Length, out UIntPtr count);
            if (status == Status.BufferTooSmall) status = fill(buffer = new byte[(int)count], count, out _);
            Check(status);
            return Decode(buffer);
        }

        public static (int X, int Y)[] Points(Filler<Point> fill)
        {
            var buffer = new Point[MaxPoints];
            Check(fill(buffer, (UIntPtr)buffer.Length, out UIntPtr count));
            Array.Resize(ref buffer, (int)count);
            return Array.ConvertAll(buffer, point => (point.X, point.Y));
        }

        public enum GameList { Moves, Legal, Forbidden, WinningRow }
        public enum DocumentList { Allowed, Offers }

        [StructLayout(LayoutKind.Sequential)]
        public struct Point { public int X, Y; }
        [StructLayout(LayoutKind.Sequential)]
        public struct Limits { public long TurnMs, TimeLeftMs, IncrementMs, Nodes; public int Depth; public IntPtr Stop; }
        [StructLayout(LayoutKind.Sequential)]
        public struct Question { public int FoursOnly, Shortest, Threat; public long Nodes; public IntPtr Stop; }
        [StructLayout(LayoutKind.Sequential)]
        public struct GameInfo { public int Width, Height; public Rule Rule; public int Stones; public Side Turn; public Outcome Outcome; public Side Winner; public Foul Foul; }
        [StructLayout(LayoutKind.Sequential)]
        public struct DocumentInfo { public Role Turn; public Side Opener; public int InOpening; }
        [StructLayout(LayoutKind.Sequential)]
        public struct SolutionInfo { public Verdict Verdict; public Side Attacker; public long Nodes; }
        [StructLayout(LayoutKind.Sequential)]
        public struct HintInfo
        {
            public Point Point;
            public double WinChance;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = MaxTurnBytes)] public byte[] Actions;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = MaxTurnBytes)] public byte[] Reason;
        }

        [DllImport(Library)] static extern IntPtr wuzi_last_error();
        [DllImport(Library)] static extern IntPtr wuzi_last_warning();

        [DllImport(Library)] public static extern Status wuzi_document_new(int width, int height, Rule rule, byte[] opening, out IntPtr document);
        [DllImport(Library)] public static extern Status wuzi_document_read(byte[] data, UIntPtr length, int width, int height, Rule rule, byte[] encoding, out IntPtr document);
        [DllImport(Library)] public static extern Status wuzi_document_write(Handle document, Format format, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)] public static extern Status wuzi_document_clone(Handle document, out IntPtr copy);
        [DllImport(Library)] public static extern Status wuzi_document_game(Handle document, out IntPtr game);
        [DllImport(Library)] public static extern Status wuzi_document_info(Handle document, out DocumentInfo info);
        [DllImport(Library)] public static extern Status wuzi_document_play(Handle document, int x, int y);
        [DllImport(Library)] public static extern Status wuzi_document_act(Handle document, byte[] actions);
        [DllImport(Library)] public static extern Status wuzi_document_take_back(Handle document);
        [DllImport(Library)] public static extern Status wuzi_document_redo(Handle document);
        [DllImport(Library)] public static extern Status wuzi_document_step(Handle document, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)] public static extern Status wuzi_document_choices(Handle document, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)] public static extern Status wuzi_document_list(Handle document, DocumentList list, [Out] Point[] buffer, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)] public static extern void wuzi_document_free(IntPtr document);

        [DllImport(Library)] public static extern Status wuzi_game_info(Handle game, out GameInfo info);
        [DllImport(Library)] public static extern Status wuzi_game_at(Handle game, int x, int y, out Side side);
        [DllImport(Library)] public static extern Status wuzi_game_foul(Handle game, int x, int y, out Foul foul);
        [DllImport(Library)] public static extern Status wuzi_game_list(Handle game, GameList list, [Out] Point[] buffer, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)] public static extern Status wuzi_game_point_name(Handle game, int x, int y, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)] public static extern void wuzi_game_free(IntPtr game);

        [DllImport(Library)] public static extern Status wuzi_engine_new(byte[] difficulty, out IntPtr engine);
        [DllImport(Library)] public static extern Status wuzi_engine_set_difficulty(Handle engine, byte[] difficulty);
        [DllImport(Library)] public static extern Status wuzi_engine_set_seed(Handle engine, ulong seed);
        [DllImport(Library)] public static extern Status wuzi_engine_set_memory(Handle engine, long bytes);
        [DllImport(Library)] public static extern Status wuzi_engine_choose_move(Handle engine, Handle game, ref Limits limits, out Point move);
        [DllImport(Library)] public static extern Status wuzi_engine_take_turn(Handle engine, Handle document, ref Limits limits, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)] public static extern Status wuzi_engine_hint(Handle engine, Handle document, ref Limits limits, out HintInfo hint);
        [DllImport(Library)] public static extern void wuzi_engine_free(IntPtr engine);

        [DllImport(Library)] public static extern Status wuzi_solve(Handle game, ref Question question, out IntPtr solution);
        [DllImport(Library)] public static extern Status wuzi_solution_info(Handle solution, out SolutionInfo info);
        [DllImport(Library)] public static extern Status wuzi_solution_moves(Handle solution, [Out] Point[] buffer, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)] public static extern Status wuzi_solution_describe(Handle solution, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)] public static extern void wuzi_solution_free(IntPtr solution);

        [DllImport(Library)] public static extern Status wuzi_stop_new(out IntPtr stop);
        [DllImport(Library)] public static extern Status wuzi_stop_raise(Handle stop);
        [DllImport(Library)] public static extern void wuzi_stop_free(IntPtr stop);
    }
}
