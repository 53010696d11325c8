using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Laurel;

public static class Arcade
{
    // Posts a score under a name, and draws the top ten whenever it changes, until `closed` is cancelled.
    public static async Task ShowAsync(
        string url, IGuestStore store, string name, long score, Action<string> draw, CancellationToken closed)
    {
        var laurel = await LaurelClient.GuestAsync(url, store, cancel: closed);
        await laurel.Me.SetNameAsync(name, closed);

        var board = laurel.Board("arcade");
        await board.SubmitAsync(score, closed);

        await foreach (var page in board.LiveAsync(new PageQuery { Include = Include.Profile }, closed))
        {
            draw(string.Join("\n", page.Entries.Select(e => $"{e.Rank}. {e.Profile?.Name ?? "Guest"} {e.Score}")));
        }
    }
}
