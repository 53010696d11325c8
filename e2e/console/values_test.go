package console_test

// readAndWriteValues calls the console's functions that have more cases than are worth clicking through.
func readAndWriteValues(b *tab) {
	b.visit("/")
	b.eval(`Promise.all(["lib/typed", "ui/ticks", "rules/draft"].map((name) => import("/console/js/" + name + ".js")))
		.then((modules) => Object.assign(window, ...modules))`)
	b.until("the modules", `() => window.rebase`)

	for call, want := range map[string]string{
		`plainNumber("1,500")`:        "1500",
		`plainNumber("−1 234 567.5")`: "-1234567.5",
		`plainNumber("１２")`:           "12",
		`plainNumber("1:23,456")`:     "1:23.456",
		`plainNumber("1,5")`:          "1,5", // for the server to refuse, and never read as 15
		`plainNumber("0,500")`:        "0,500",

		`typeof wholeNumber("1.000")`:                            "string",
		`wholeNumber("1,000")`:                                   "1000",
		`doubtAbout("1.000", {type: "decimal", decimals: 3})`:    "undefined",
		`typedScore("1:23.400", {type: "decimal", decimals: 1})`: "83.4",
		`typedScore("1.25", {type: "decimal", decimals: 1})`:     "undefined",

		`plainDuration("30 days")`: "720h",
		`plainDuration("1d 90m")`:  "25h30m",
		`plainDuration("500ms")`:   "500ms",
		`plainDuration("1 month")`: "1 month",

		`slug("Coupe d’Été 2027", "board", 64)`:                         "coupe-d-ete-2027",
		`slug("2027 서울", "board", 64) === slug("2027 부산", "board", 64)`: "false",

		`formatTicks([0, 250000, 500000], {type: "integer"}).join(" ")`:                "0 250K 500K",
		`formatTicks([1000000, 1000001], {type: "integer"}).join(" ")`:                 "1,000,000 1,000,001",
		`formatTicks([0.1 + 0.2, 0.4], {type: "float"}).join(" ")`:                     "0.3 0.4",
		`formatTicks([60, 90], {type: "decimal", decimals: 3, format: "time"}).join()`: "1:00,1:30",

		`rebase({segments: ["a", "mine"]}, {segments: ["a"]}, {segments: ["a", "theirs"]}).segments`: "a,theirs,mine",
		`rebase({capacity: 5}, {capacity: 5}, {capacity: 9}).capacity`:                               "9",
		`rebase({capacity: null}, {capacity: 5}, {capacity: 9}).capacity`:                            "null",
	} {
		if got := b.eval(call); got != want {
			b.Errorf("%s is %q, want %q", call, got, want)
		}
	}
}
