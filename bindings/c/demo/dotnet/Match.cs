// A game against wuzi, for Unity and .NET. wuzi.h explains the functions, and has more.

using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Wuzi
{
    public enum Rule { Freestyle = 0, Standard = 1, Renju = 4, Caro = 8, CaroExact = 9 }
    public enum Side { None, Black, White }

    /// <summary>A game and its engine. Make one call at a time, and dispose of it after the last.</summary>
    public sealed class Match : IDisposable
    {
        IntPtr game, engine;

        public Match(int size, Rule rule, string difficulty)
        {
            Check(wuzi_game_new(size, size, rule, out game));
            try { Check(wuzi_engine_new(difficulty, out engine)); }
            catch { wuzi_game_free(game); throw; }
        }

        public bool IsOver => Info.Outcome != 0;
        public Side Winner => Info.Winner;

        public void Play(int x, int y) => Check(wuzi_game_play(game, x, y));

        /// <summary>Waits for the engine's move, so call it off the main thread.</summary>
        /// <param name="stop">Makes it answer with its best move so far.</param>
        public (int X, int Y) ChooseMove(int milliseconds, CancellationToken stop = default)
        {
            Check(wuzi_stop_new(out IntPtr signal));
            try
            {
                using var registration = stop.Register(() => Check(wuzi_stop_raise(signal)));
                var limits = new Limits { TurnMs = milliseconds, Stop = signal };
                Check(wuzi_engine_choose_move(engine, game, ref limits, out Point move));
                return (move.X, move.Y);
            }
            finally { wuzi_stop_free(signal); }
        }

        public void Dispose()
        {
            wuzi_engine_free(engine);
            wuzi_game_free(game);
            engine = game = IntPtr.Zero;
        }

        GameInfo Info
        {
            get { Check(wuzi_game_info(game, out GameInfo info)); return info; }
        }

        static void Check(int status)
        {
            if (status != 0) throw new InvalidOperationException(Marshal.PtrToStringUTF8(wuzi_last_error()));
        }

        [StructLayout(LayoutKind.Sequential)]
        struct Point { public int X, Y; }
        [StructLayout(LayoutKind.Sequential)]
        struct Limits { public long TurnMs, TimeLeftMs, IncrementMs, Nodes; public int Depth; public IntPtr Stop; }
        [StructLayout(LayoutKind.Sequential)]
        struct GameInfo { public int Width, Height, Rule, Stones; public Side Turn; public int Outcome; public Side Winner; public int Foul; }

        [DllImport("wuzi")] static extern IntPtr wuzi_last_error();
        [DllImport("wuzi")] static extern int wuzi_game_new(int width, int height, Rule rule, out IntPtr game);
        [DllImport("wuzi")] static extern int wuzi_game_play(IntPtr game, int x, int y);
        [DllImport("wuzi")] static extern int wuzi_game_info(IntPtr game, out GameInfo info);
        [DllImport("wuzi")] static extern void wuzi_game_free(IntPtr game);
        [DllImport("wuzi", BestFitMapping = false, ThrowOnUnmappableChar = true)]
        static extern int wuzi_engine_new([MarshalAs(UnmanagedType.LPUTF8Str)] string difficulty, out IntPtr engine);
        [DllImport("wuzi")] static extern int wuzi_engine_choose_move(IntPtr engine, IntPtr game, ref Limits limits, out Point move);
        [DllImport("wuzi")] static extern void wuzi_engine_free(IntPtr engine);
        [DllImport("wuzi")] static extern int wuzi_stop_new(out IntPtr stop);
        [DllImport("wuzi")] static extern int wuzi_stop_raise(IntPtr stop);
        [DllImport("wuzi")] static extern void wuzi_stop_free(IntPtr stop);
    }
}
