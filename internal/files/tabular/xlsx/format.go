package xlsx

import (
	"regexp"
	"strings"
)

// Format is what the way in which a number is shown says about its meaning.
type Format struct {
	Date     bool
	Duration bool   // or a time of day
	Digits   int    // to which a format such as 000 pads an id
	Currency string // its sign or code
}

func (w *Workbook) readFormats(part string) error {
	if part == "" {
		return nil
	}
	type numbered struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Custom []numbered `xml:"numFmts>numFmt"`
		Cells  []numbered `xml:"cellXfs>xf"`
	}
	if err := w.decode(part, &styles); err != nil {
		return err
	}
	custom := map[int]Format{}
	for _, format := range styles.Custom {
		custom[format.ID] = customFormat(format.Code)
	}
	for _, style := range styles.Cells {
		format, ok := custom[style.ID]
		if !ok {
			format = builtInFormat(style.ID)
		}
		w.formats = append(w.formats, format)
	}
	return nil
}

func builtInFormat(id int) Format {
	switch {
	case 18 <= id && id <= 21, 32 <= id && id <= 35, 45 <= id && id <= 47:
		return Format{Duration: true}
	case 14 <= id && id <= 22, 27 <= id && id <= 36, 50 <= id && id <= 58:
		return Format{Date: true}
	}
	return Format{}
}

var (
	elapsed  = regexp.MustCompile(`\[(h+|m+|s+)\]`)
	literals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|general`)

	localeOnly   = regexp.MustCompile(`\[\$-[^\]]*\]`)
	currencySign = regexp.MustCompile(`\[\$([^\]-]+)|(\p{Sc})`)
)

func customFormat(written string) Format {
	lower := strings.ToLower(written)
	code := literals.ReplaceAllString(lower, "")
	switch {
	case elapsed.MatchString(lower):
		return Format{Duration: true}
	case strings.HasPrefix(code, "00") && strings.Trim(code, "0") == "":
		return Format{Digits: len(code)}
	case strings.ContainsAny(code, "yd"):
		return Format{Date: true}
	case strings.ContainsAny(code, "hs"):
		return Format{Duration: true}
	case strings.Contains(code, "m"):
		return Format{Date: true}
	}
	if sign := currencySign.FindStringSubmatch(localeOnly.ReplaceAllString(written, "")); sign != nil {
		return Format{Currency: sign[1] + sign[2]}
	}
	return Format{}
}
