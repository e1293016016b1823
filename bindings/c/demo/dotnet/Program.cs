// wuzi plays itself. Its first move would take an hour, and is stopped after a second.

using System;
using System.Threading;
using System.Threading.Tasks;
using Wuzi;

using var match = new Match(15, Rule.Renju, "hell");
match.Play(7, 7);
match.Play(8, 8);

using var patience = new CancellationTokenSource(TimeSpan.FromSeconds(1));
var (x, y) = await Task.Run(() => match.ChooseMove(3_600_000, patience.Token));
match.Play(x, y);

while (!match.IsOver)
{
    (x, y) = await Task.Run(() => match.ChooseMove(50));
    match.Play(x, y);
}
Console.WriteLine($"{(match.Winner == Side.None ? "Nobody" : match.Winner.ToString())} wins, after {x},{y}");
