// Uses every call of the wrapper, as a game would, and fails if an answer is not as expected.

using System;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Wuzi;

await PlayAgainstTheEngine();
await FollowAnOpeningRule();
await SolveAPuzzle();
ShowForbiddenPoints();
await StopASearch();

static async Task PlayAgainstTheEngine()
{
    using var match = new Match(15, Rule.Renju, "hard") { NodeLimit = 500 };
    match.SetDifficulty("beginner");
    match.SetSeed(1);
    while (!match.IsOver)
    {
        // The person has black, and follows every hint.
        var (x, y) = match.SideToMove == Side.Black
            ? (await match.HintAsync(60_000)).Point.Value
            : await match.ChooseMoveAsync(60_000);
        match.Play(x, y);
    }
    for (int y = 0; y < match.Height; y++)
    {
        Console.WriteLine(string.Join(" ", Enumerable.Range(0, match.Width).Select(x => ".XO"[(int)match.StoneAt(x, y)])));
    }
    Console.WriteLine($"{match.Winner} wins with {string.Join(" ", match.WinningRow.Select(it => match.NameOf(it.X, it.Y)))}");
    Expect(match.Outcome == Outcome.Five && match.WinningRow.Contains(match.Moves[^1]));
    Expect(match.Undo() && !match.IsOver && match.Redo() && match.IsOver && !match.Redo());

    using Match loaded = Match.Load(match.Save(), "easy");
    Expect(loaded.Moves.SequenceEqual(match.Moves) && loaded.Rule == Rule.Renju && loaded.Warning.Length == 0);
}

static async Task FollowAnOpeningRule()
{
    using var match = new Match(15, Rule.Renju, "normal", "soosyrv-8") { NodeLimit = 200 };
    match.Act("h8 h9 i9");
    Console.WriteLine($"The {match.PlayerToAct} must {match.OpeningStep}: {string.Join(" or ", match.Choices)}");
    match.Act("swap g7 count=2 stay");
    Expect(match.SideOf(Role.Responder) == Side.Black && match.SideOf(Role.Opener) == Side.White);
    match.Act(await match.ChooseTurnAsync(60_000));
    Expect(match.Offers.Count == 2 && match.LegalMoves.ToHashSet().SetEquals(match.Offers));
    match.Play(match.Offers[0].X, match.Offers[0].Y);
    Expect(match.OpeningStep.Length == 0 && match.Moves.Count == 5);
}

static async Task SolveAPuzzle()
{
    using Match puzzle = Match.Load(Encoding.UTF8.GetBytes("h8a1i8a3j8a5"), "hell");
    Console.WriteLine($"Note: {puzzle.Warning}");
    Solution solution = await puzzle.SolveAsync();
    Console.WriteLine(solution.Description);
    Expect(solution.Verdict == Verdict.Win && solution.Line.Count == 3);
    Hint hint = await puzzle.HintAsync(60_000);
    Console.WriteLine($"Hint: {hint.Actions} {hint.Reason}");
    Expect(hint.WinChance == 1);
}

static void ShowForbiddenPoints()
{
    using Match match = Match.Load("f8a1g8a15h6o1h7o15", "easy", Rule.Renju);
    Expect(match.ForbiddenPoints.Single() == (7, 7) && match.FoulAt(7, 7) == Foul.DoubleThree);
    try
    {
        match.Play(7, 7);
    }
    catch (WuziException refusal) when (refusal.Status == Status.IllegalMove)
    {
        Console.WriteLine(refusal.Message);
    }
    Expect(match.Save(Format.Pos) == "f8a1g8a15h6o1h7o15");
}

// Each search would take an hour. A token ends the first, and disposing of the match the second.
static async Task StopASearch()
{
    using Match match = Match.Load("h8i9", "hell", Rule.Renju);
    using var patience = new CancellationTokenSource(TimeSpan.FromSeconds(0.2));
    var (x, y) = await Task.Run(() => match.ChooseMove(3_600_000, patience.Token));
    match.Play(x, y);

    Task search = match.ChooseMoveAsync(3_600_000);
    await Task.Delay(200);
    Expect(match.Undo());
    match.Dispose();
    await Task.WhenAny(search);
}

static void Expect(bool holds)
{
    if (!holds) throw new InvalidOperationException("an answer is not as expected");
}
