// The engine's moves, hints and proofs.
//
// A search works on a copy of the position, and changes nothing. Cancelling its token makes it answer
// at once with what it has. Each Async call searches on another thread, except in WebGL, which has none.

using System;
using System.Threading;
using System.Threading.Tasks;
using static Wuzi.Native;

namespace Wuzi
{
    public sealed partial class Match
    {
        // A phone has little to spare, and a second or two of search needs no more.
        const long EngineBytes = 128L << 20;

        // Hints have their own engine, so that they leave a seeded game as it is.
        readonly Handle engine, hintEngine;
        readonly CancellationTokenSource disposal = new CancellationTokenSource();

        /// <summary>The most positions to search for a move or a hint. With 0 only time limits it.</summary>
        public long NodeLimit { get; set; }

        public void SetDifficulty(string difficulty) => Check(wuzi_engine_set_difficulty(engine, Encode(difficulty)));

        /// <summary>With a <see cref="NodeLimit"/> that binds before the time does, this makes games repeat.</summary>
        public void SetSeed(ulong seed) => Check(wuzi_engine_set_seed(engine, seed));

        /// <summary>Waits for the engine's move. Under an opening rule use <see cref="ChooseTurnAsync"/>.</summary>
        public (int X, int Y) ChooseMove(int milliseconds, CancellationToken stop = default) => MoveSearch(milliseconds, stop)();

        /// <summary>As <see cref="ChooseMove"/>, without blocking the caller.</summary>
        public Task<(int X, int Y)> ChooseMoveAsync(int milliseconds, CancellationToken stop = default) => InBackground(MoveSearch(milliseconds, stop));

        /// <summary>The engine's decision under the opening rule, or else its move, for <see cref="Act"/>.</summary>
        public Task<string> ChooseTurnAsync(int milliseconds, CancellationToken stop = default) =>
            InBackground(Search(milliseconds, (copy, limits) =>
                Text((byte[] buffer, UIntPtr room, out UIntPtr count) => wuzi_engine_take_turn(engine, copy, ref limits, buffer, room, out count)), stop));

        /// <summary>What the engine would do at full strength, and why.</summary>
        public Task<Hint> HintAsync(int milliseconds, CancellationToken stop = default) =>
            InBackground(Search(milliseconds, (copy, limits) =>
            {
                Check(wuzi_engine_hint(hintEngine, copy, ref limits, out HintInfo hint));
                return new Hint
                {
                    Actions = Decode(hint.Actions),
                    Point = hint.Point.X < 0 ? ((int, int)?)null : (hint.Point.X, hint.Point.Y),
                    Reason = Decode(hint.Reason),
                    WinChance = hint.WinChance < 0 ? (double?)null : hint.WinChance,
                };
            }, stop));

        /// <summary>Looks for the shortest forced win of the side to move, within a number of positions.</summary>
        public Task<Solution> SolveAsync(long nodes = 1_000_000, CancellationToken stop = default) =>
            InBackground(Search(0, (copy, limits) =>
            {
                var question = new Question { Shortest = 1, Nodes = nodes, Stop = limits.Stop };
                using Handle game = GameOf(copy);
                using Handle found = Make((out IntPtr made) => wuzi_solve(game, ref question, out made), wuzi_solution_free);
                Check(wuzi_solution_info(found, out SolutionInfo info));
                return new Solution
                {
                    Verdict = info.Verdict,
                    Line = Points((Point[] buffer, UIntPtr room, out UIntPtr count) => wuzi_solution_moves(found, buffer, room, out count)),
                    Description = Text((byte[] buffer, UIntPtr room, out UIntPtr count) => wuzi_solution_describe(found, buffer, room, out count)),
                };
            }, stop));

        Func<(int X, int Y)> MoveSearch(int milliseconds, CancellationToken stop) => Search(milliseconds, (copy, limits) =>
        {
            Check(wuzi_document_info(copy, out DocumentInfo info));
            if (info.InOpening != 0) throw new WuziException(Status.IllegalMove, "the opening rule has a step left: use ChooseTurnAsync");
            using Handle game = GameOf(copy);
            Check(wuzi_engine_choose_move(engine, game, ref limits, out Point move));
            return (move.X, move.Y);
        }, stop);

        /// <summary>Copies the position now, and returns the search of it, to be run once.</summary>
        Func<T> Search<T>(int milliseconds, Func<Handle, Limits, T> search, CancellationToken stop)
        {
            Handle copy = Locked(() => Make((out IntPtr made) => wuzi_document_clone(document, out made), wuzi_document_free));
            var limits = new Limits { TurnMs = milliseconds, Nodes = NodeLimit };
            return () =>
            {
                using Handle position = copy, signal = Make(wuzi_stop_new, wuzi_stop_free);
                using CancellationTokenRegistration
                    byCaller = stop.Register(() => Check(wuzi_stop_raise(signal))),
                    byDisposal = disposal.Token.Register(() => Check(wuzi_stop_raise(signal)));
                limits.Stop = signal.DangerousGetHandle();
                return search(position, limits);
            };
        }

        static Task<T> InBackground<T>(Func<T> search) =>
#if UNITY_WEBGL && !UNITY_EDITOR
            Task.FromResult(search());
#else
            Task.Run(search);
#endif

        static Handle NewEngine(string difficulty)
        {
            Handle made = Make((out IntPtr pointer) => wuzi_engine_new(Encode(difficulty), out pointer), wuzi_engine_free);
            Check(wuzi_engine_set_memory(made, EngineBytes));
            return made;
        }
    }
}
