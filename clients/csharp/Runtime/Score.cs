#nullable enable
using System;
using System.Globalization;

namespace Laurel
{
    /// <summary>
    /// A score or a tiebreak, with every digit, written alike in every culture. A board refuses one that has more
    /// decimals than it keeps, so <see cref="Round"/> what was measured.
    /// </summary>
    public readonly struct Score : IEquatable<Score>
    {
        private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

        private readonly string? digits;

        internal Score(string digits) => this.digits = digits;

        /// <summary>A whole number.</summary>
        public static implicit operator Score(long value) => new Score(value.ToString(Invariant));

        /// <summary>A decimal number.</summary>
        public static implicit operator Score(decimal value) => new Score(value.ToString(Invariant));

        /// <summary>The digits that stand for a double. It must be finite.</summary>
        public static implicit operator Score(double value) => Parse(value.ToString("R", Invariant));

        /// <summary>The digits that stand for a float, so that <c>0.1f</c> is 0.1. It must be finite.</summary>
        public static implicit operator Score(float value) => Parse(value.ToString("R", Invariant));

        /// <summary>A number rounded to some decimals, with halves away from zero.</summary>
        public static Score Round(double value, int decimals) => Math.Round((decimal)value, decimals, MidpointRounding.AwayFromZero);

        /// <summary>A time in seconds, rounded to some decimals. A board of times keeps 3 by default.</summary>
        public static Score FromTime(TimeSpan time, int decimals = 3) =>
            Math.Round((decimal)time.Ticks / TimeSpan.TicksPerSecond, decimals, MidpointRounding.AwayFromZero);

        /// <summary>Reads what <see cref="ToString"/> wrote.</summary>
        /// <exception cref="FormatException">The text is not a number as JSON writes one.</exception>
        public static Score Parse(string text) =>
            JsonReader.IsNumber(text) ? new Score(text) : throw new FormatException($"\"{text}\" is not a number such as -12.5");

        /// <summary>The score as a whole number.</summary>
        /// <exception cref="OverflowException">It has a fraction, or does not fit.</exception>
        public long ToInt64() => long.Parse(ToString(), NumberStyles.Float, Invariant);

        /// <summary>The score as a decimal, which is exact for every board of integers, decimals or times.</summary>
        public decimal ToDecimal() => decimal.Parse(ToString(), NumberStyles.Float, Invariant);

        /// <summary>The nearest double.</summary>
        public double ToDouble() => double.Parse(ToString(), NumberStyles.Float, Invariant);

        /// <summary>The score as a number of seconds, to the nearest tick.</summary>
        public TimeSpan ToTime() => TimeSpan.FromTicks((long)Math.Round(ToDecimal() * TimeSpan.TicksPerSecond));

        /// <summary>The digits, with a point before any decimals.</summary>
        public override string ToString() => digits ?? "0";

        /// <summary>Whether two scores are the same number, as 1.5 and 1.50 are.</summary>
        public bool Equals(Score other) => ToDouble() == other.ToDouble() && DecimalIfItFits() == other.DecimalIfItFits();

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Score other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => ToDouble().GetHashCode();

        /// <summary>Whether two scores are the same number.</summary>
        public static bool operator ==(Score left, Score right) => left.Equals(right);

        /// <summary>Whether two scores are different numbers.</summary>
        public static bool operator !=(Score left, Score right) => !left.Equals(right);

        private decimal? DecimalIfItFits() =>
            decimal.TryParse(ToString(), NumberStyles.Float, Invariant, out var value) ? value : (decimal?)null;
    }
}
