// What the client uses of Unity, after its scripting reference. It lets that code compile and run, but is not Unity.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net.Http;
using System.Threading;

namespace UnityEngine
{
    public enum RuntimePlatform { LinuxPlayer, WebGLPlayer }

    public static class Application
    {
        public static RuntimePlatform platform { get; set; }
    }

    public static class PlayerPrefs
    {
        static readonly Dictionary<string, string> values = new();

        public static bool HasKey(string key) => values.ContainsKey(key);
        public static string GetString(string key) => values.GetValueOrDefault(key, "");
        public static void SetString(string key, string value) => values[key] = value;
        public static void Save() { }
    }
}

namespace UnityEngine.Networking
{
    public class DownloadHandlerScript
    {
        protected virtual bool ReceiveData(byte[] data, int dataLength) => true;

        internal bool Receive(byte[] data, int dataLength) => ReceiveData(data, dataLength);
    }

    public sealed class UploadHandlerRaw
    {
        internal readonly byte[] data;

        public UploadHandlerRaw(byte[] data) => this.data = data;
    }

    public sealed class UnityWebRequest : IDisposable
    {
        public enum Result { InProgress, Success, ConnectionError, ProtocolError }

        static readonly HttpClient http = new(new HttpClientHandler { AllowAutoRedirect = false });

        readonly HttpRequestMessage request;
        readonly CancellationTokenSource aborted = new();
        HttpResponseMessage response;

        public UnityWebRequest(string url, string method) => request = new(new HttpMethod(method), url);

        public DownloadHandlerScript downloadHandler { get; set; }
        public UploadHandlerRaw uploadHandler { set => request.Content = new ByteArrayContent(value.data); }
        public int redirectLimit { get; set; }
        public Result result { get; private set; }
        public string error { get; private set; }
        public bool isDone => result != Result.InProgress;
        public long responseCode => (long?)response?.StatusCode ?? 0;

        public void SetRequestHeader(string name, string value)
        {
            if (!request.Headers.TryAddWithoutValidation(name, value)) request.Content.Headers.Add(name, value);
        }

        public string GetResponseHeader(string name) =>
            response.Headers.Concat(response.Content.Headers).FirstOrDefault(header => header.Key == name).Value?.First();

        public async void SendWebRequest()
        {
            try
            {
                using var reply = response = await http.SendAsync(request, HttpCompletionOption.ResponseHeadersRead, aborted.Token);
                var body = await reply.Content.ReadAsStreamAsync();
                var buffer = new byte[61]; // so that pieces end within lines and characters
                for (int count; (count = await body.ReadAsync(buffer, aborted.Token)) > 0;) downloadHandler.Receive(buffer, count);
                result = responseCode >= 400 ? Result.ProtocolError : responseCode >= 300 ? Result.ConnectionError : Result.Success;
            }
            catch (Exception e) when (e is IOException or HttpRequestException or OperationCanceledException)
            {
                (result, error) = (Result.ConnectionError, e.Message);
            }
        }

        public void Abort() => aborted.Cancel();
        public void Dispose() => request.Dispose();
    }
}
