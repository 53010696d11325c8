using System;
using System.Collections.Concurrent;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Laurel;

// Runs each public method of the classes that are named, on one thread as a game does, in a culture that spoils numbers.
static class Program
{
    static int Main(string[] classes)
    {
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NumberDecimalSeparator = ",";
        culture.NumberFormat.NumberGroupSeparator = ".";
        culture.NumberFormat.NegativeSign = "\u2212";
        CultureInfo.DefaultThreadCurrentCulture = culture;
        var frames = new Frames();
        SynchronizationContext.SetSynchronizationContext(frames);

        var failures = 0;
        foreach (var test in classes.SelectMany(name => Type.GetType(name, throwOnError: true).GetMethods(BindingFlags.Public | BindingFlags.Static)))
        {
            try
            {
                frames.Run((Task)test.Invoke(null, null) ?? Task.CompletedTask);
                Console.WriteLine($"ok   {test.Name}");
            }
            catch (Exception e)
            {
                Console.WriteLine($"FAIL {test.Name}: {e}");
                failures++;
            }
        }
        return failures;
    }

    sealed class Frames : SynchronizationContext
    {
        readonly ConcurrentQueue<Action> due = new();

        public override void Post(SendOrPostCallback callback, object state) => due.Enqueue(() => callback(state));

        public void Run(Task test)
        {
            var deadline = DateTime.UtcNow.AddMinutes(1);
            while (!test.IsCompleted)
            {
                if (DateTime.UtcNow > deadline) throw new TimeoutException("the test hangs");
                for (var n = due.Count; n > 0 && due.TryDequeue(out var action); n--) action();
                Thread.Sleep(1);
            }
            test.GetAwaiter().GetResult();
        }
    }
}

static class Check
{
    public static void Equal<T>(T want, T got)
    {
        if (!Equals(want, got)) throw new Exception($"got {got}, want {want}");
    }

    public static async Task<T> Throws<T>(Func<Task> call) where T : Exception
    {
        try
        {
            await call();
        }
        catch (T e)
        {
            return e;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    public static async Task<LaurelException> Fails(string code, Func<Task> call)
    {
        var failure = await Throws<LaurelException>(call);
        return failure.Code == code ? failure : throw new Exception($"got {failure.Code}, want {code}", failure);
    }
}
