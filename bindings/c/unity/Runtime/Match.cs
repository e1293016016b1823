// A game and its record. MatchSearches.cs has what the engine does in it.

using System;
using System.Collections.Generic;
using System.Text;
using static Wuzi.Native;

namespace Wuzi
{
    /// <summary>
    /// A game against wuzi, for Unity and .NET. A point is a column and a row, from 0 at the top left.
    /// Any thread may call it, also while a search runs.
    /// </summary>
    public sealed partial class Match : IDisposable
    {
        readonly object gate = new object();
        readonly Handle document;

        /// <param name="difficulty">random, beginner, easy, normal, hard, hell, or strength0 to strength100.</param>
        /// <param name="opening">An opening rule such as "swap2", or null for free play.</param>
        public Match(int size, Rule rule, string difficulty, string opening = null)
            : this(difficulty, (out IntPtr made) => wuzi_document_new(size, size, rule, Encode(opening), out made)) { }

        Match(string difficulty, Maker makeDocument)
        {
            engine = NewEngine(difficulty);
            hintEngine = NewEngine("hell");
            document = Make(makeDocument, wuzi_document_free);
        }

        /// <summary>Goes on from the end of a game file of any format. See <see cref="Warning"/>.</summary>
        /// <param name="rule">For a file that names none, as is <paramref name="size"/>.</param>
        /// <param name="encoding">For text that is not Unicode, such as "gbk". With null it is guessed.</param>
        public static Match Load(byte[] file, string difficulty, Rule rule = Rule.Freestyle, int size = 15, string encoding = null)
        {
            var match = new Match(difficulty, (out IntPtr made) =>
                wuzi_document_read(file, (UIntPtr)(file?.Length ?? 0), size, size, rule, Encode(encoding), out made));
            match.Warning = LastWarning();
            return match;
        }

        /// <summary>Goes on from the end of what <see cref="Save"/> gave, or of moves such as "h8i9".</summary>
        public static Match Load(string text, string difficulty, Rule rule = Rule.Freestyle, int size = 15) =>
            Load(Encoding.UTF8.GetBytes(text), difficulty, rule, size, "utf-8");

        /// <summary>The record as text. Only SGF holds all of it. See <see cref="Warning"/>.</summary>
        public string Save(Format format = Format.Sgf)
        {
            lock (gate)
            {
                string text = Text((byte[] buffer, UIntPtr room, out UIntPtr count) => wuzi_document_write(document, format, buffer, room, out count));
                Warning = LastWarning();
                return text;
            }
        }

        /// <summary>What loading or the latest saving guessed or left out, for the user. Empty if nothing.</summary>
        public string Warning { get; private set; } = "";

        public int Width => Position.Width;
        public int Height => Position.Height;
        public Rule Rule => Position.Rule;
        public Side SideToMove => Position.Turn;
        public Outcome Outcome => Position.Outcome;
        public bool IsOver => Outcome != Outcome.None;
        public Side Winner => Position.Winner;

        /// <summary>The stones, oldest first.</summary>
        public IReadOnlyList<(int X, int Y)> Moves => ListOf(GameList.Moves);

        /// <summary>Where renju forbids the side to move to play.</summary>
        public IReadOnlyList<(int X, int Y)> ForbiddenPoints => ListOf(GameList.Forbidden);

        /// <summary>The stones that won the game.</summary>
        public IReadOnlyList<(int X, int Y)> WinningRow => ListOf(GameList.WinningRow);

        /// <summary>The points that <see cref="Play"/> takes now.</summary>
        public IReadOnlyList<(int X, int Y)> LegalMoves => ListOf(DocumentList.Allowed);

        /// <summary>The fifth moves that are on offer under an opening rule.</summary>
        public IReadOnlyList<(int X, int Y)> Offers => ListOf(DocumentList.Offers);

        /// <summary>The player who must act. Without an opening rule, the opener is black.</summary>
        public Role PlayerToAct => Players.Turn;

        /// <summary>What the opening rule asks for next, in English. Empty once play is free.</summary>
        public string OpeningStep => Locked(() => Text((byte[] buffer, UIntPtr room, out UIntPtr count) => wuzi_document_step(document, buffer, room, out count)));

        /// <summary>The words that <see cref="Act"/> takes now, such as "swap" and "stay".</summary>
        public IReadOnlyList<string> Choices =>
            Locked(() => Text((byte[] buffer, UIntPtr room, out UIntPtr count) => wuzi_document_choices(document, buffer, room, out count)))
                .Split(' ', StringSplitOptions.RemoveEmptyEntries);

        /// <summary>The colour that a player holds now.</summary>
        public Side SideOf(Role player) => (player == Role.Opener) == (Players.Opener == Side.Black) ? Side.Black : Side.White;

        public Side StoneAt(int x, int y) => OfGame(game => { Check(wuzi_game_at(game, x, y, out Side side)); return side; });

        /// <summary>The foul that the side to move would commit there.</summary>
        public Foul FoulAt(int x, int y) => OfGame(game => { Check(wuzi_game_foul(game, x, y, out Foul foul)); return foul; });

        /// <summary>The point's name, such as "h8", as hints and messages have it.</summary>
        public string NameOf(int x, int y) => OfGame(game => Text((byte[] buffer, UIntPtr room, out UIntPtr count) => wuzi_game_point_name(game, x, y, buffer, room, out count)));

        /// <summary>Places a stone, or offers or keeps the point if that is due. It refuses a foul.</summary>
        public void Play(int x, int y) => Check(Locked(() => wuzi_document_play(document, x, y)));

        /// <summary>Does actions such as "h8", "swap" or "stay g7 count=2". If one is refused, none is done.</summary>
        public void Act(string actions) => Check(Locked(() => wuzi_document_act(document, Encode(actions))));

        /// <summary>Takes back one move or action, and returns whether there was one.</summary>
        public bool Undo() => WasDone(Locked(() => wuzi_document_take_back(document)));

        /// <summary>Reverses the latest <see cref="Undo"/>, and returns whether there was one.</summary>
        public bool Redo() => WasDone(Locked(() => wuzi_document_redo(document)));

        /// <summary>Ends any search, and frees the game and its engine.</summary>
        public void Dispose()
        {
            disposal.Cancel();
            engine.Dispose();
            hintEngine.Dispose();
            document.Dispose();
        }

        GameInfo Position => OfGame(game => { Check(wuzi_game_info(game, out GameInfo info)); return info; });

        DocumentInfo Players => Locked(() => { Check(wuzi_document_info(document, out DocumentInfo info)); return info; });

        (int X, int Y)[] ListOf(GameList list) =>
            OfGame(game => Points((Point[] buffer, UIntPtr room, out UIntPtr count) => wuzi_game_list(game, list, buffer, room, out count)));

        (int X, int Y)[] ListOf(DocumentList list) =>
            Locked(() => Points((Point[] buffer, UIntPtr room, out UIntPtr count) => wuzi_document_list(document, list, buffer, room, out count)));

        T OfGame<T>(Func<Handle, T> read)
        {
            using Handle game = Locked(() => GameOf(document));
            return read(game);
        }

        static Handle GameOf(Handle document) => Make((out IntPtr made) => wuzi_document_game(document, out made), wuzi_game_free);

        T Locked<T>(Func<T> call)
        {
            lock (gate) return call();
        }

        static bool WasDone(Status status)
        {
            if (status != Status.IllegalMove) Check(status);
            return status == Status.Ok;
        }
    }
}
