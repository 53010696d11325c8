using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;
using Laurel;

// The server that e2e/clients has started. Players reach it through a link that spoils every other request.
static class Site
{
    public static readonly string Url = Environment.GetEnvironmentVariable("TEST_URL");
    public static readonly string LossyUrl = Environment.GetEnvironmentVariable("TEST_LOSSY_URL");
    public static readonly bool InUnity = Environment.GetEnvironmentVariable("TEST_TRANSPORT") == "unity";
    public static readonly LaurelOptions Options = new() { Transport = new Hasty(InUnity ? new UnityTransport() : new HttpClientTransport()) };

    static readonly HttpClient admin = new() { DefaultRequestHeaders = { Authorization = new("Bearer", Environment.GetEnvironmentVariable("TEST_KEY")) } };

    public static IGuestStore NewStore() => new FileGuestStore(Path.Combine(Path.GetTempPath(), Guid.NewGuid().ToString()));

    public static Task<LaurelClient> NewGuest(string name = null) => LaurelClient.GuestAsync(LossyUrl, NewStore(), name, Options);

    // The JSON has ' in place of ".
    public static async Task AsAdmin(string method, string path, string json = "")
    {
        var reply = await admin.SendAsync(new(new HttpMethod(method), Url + path) { Content = new StringContent(json.Replace('\'', '"')) });
        if (!reply.IsSuccessStatusCode) throw new Exception(await reply.Content.ReadAsStringAsync());
    }

    public static Task PutBoard(string id, string rules = "'title': 'x'") =>
        AsAdmin("PUT", "/v1/boards/" + id, "{'access': {'read': 'public', 'write': 'players'}, " + rules + "}");

    public static Task Submit(string board, string member, int score, string more = "") =>
        AsAdmin("POST", $"/v1/boards/{board}/scores", $"{{'member': '{member}', 'score': {score}{more}}}");

    public static Task Advance(string duration) => AsAdmin("POST", "/clock?add=" + duration);

    public static string Rows(IEnumerable<Entry> entries) => string.Join(", ", entries.Select(e => $"{e.Rank} {e.Profile?.Name ?? e.Member} {e.Score}"));

    // Cuts every pause short.
    sealed class Hasty : ITransport
    {
        readonly ITransport real;

        public Hasty(ITransport real) => this.real = real;

        public bool CanStream => real.CanStream;
        public DateTimeOffset Now => real.Now;
        public IExchange Send(TransportRequest request) => real.Send(request);
        public Task DelayAsync(TimeSpan time, CancellationToken cancel) => real.DelayAsync(time / 50, cancel);
    }
}
