// The plain values of a match. The numbers are those of wuzi.h.

using System;
using System.Collections.Generic;

namespace Wuzi
{
    public enum Rule { Freestyle = 0, Standard = 1, Renju = 4, Caro = 8, CaroExact = 9 }

    public enum Side { None, Black, White }

    /// <summary>One of the two players, whatever colour they hold. The opener begins as black.</summary>
    public enum Role { Opener, Responder }

    /// <summary>How a game ended.</summary>
    public enum Outcome { None, Five, Foul, Draw }

    /// <summary>Why renju forbids a point to black.</summary>
    public enum Foul { None, Overline, DoubleFour, DoubleThree }

    public enum Format { Sgf, Psq, Pos, Text, Svg }

    public enum Verdict { Undecided, Win, NoWin }

    public enum Status
    {
        Ok, NullArgument, BadArgument, IllegalMove, GameOver, BadRecord,
        BufferTooSmall, CutShort, Busy, OutOfMemory, Internal,
    }

    /// <summary>A call failed, and changed nothing. The message gives the cause.</summary>
    public sealed class WuziException : InvalidOperationException
    {
        internal WuziException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }

    /// <summary>What the engine would do at full strength.</summary>
    public sealed class Hint
    {
        /// <summary>A move or a whole turn, for <see cref="Match.Act"/>.</summary>
        public string Actions { get; internal set; }

        /// <summary>The first point of the turn. Null if it names none, as a swap does.</summary>
        public (int X, int Y)? Point { get; internal set; }

        /// <summary>What the move is for, in English. Empty in an opening.</summary>
        public string Reason { get; internal set; }

        /// <summary>From 0 to 1, for the side to move. Null in an opening.</summary>
        public double? WinChance { get; internal set; }
    }

    /// <summary>Whether the side to move has a forced win.</summary>
    public sealed class Solution
    {
        public Verdict Verdict { get; internal set; }

        /// <summary>The win against the most stubborn defence. Empty if none was found.</summary>
        public IReadOnlyList<(int X, int Y)> Line { get; internal set; }

        /// <summary>The answer in English.</summary>
        public string Description { get; internal set; }
    }
}
