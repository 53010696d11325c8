package xlsx

import (
	"encoding/xml"
	"regexp"
	"strconv"
	"strings"
)

// Format is what the way in which a number is shown says about its meaning.
type Format struct {
	Date     bool
	Duration bool   // or a time of day
	Percent  bool   // shown as a hundred times its value
	Digits   int    // to which a format such as 000 pads an id
	Currency string // its sign or code
}

func (w *Workbook) readFormats(name string) error {
	if name == "" {
		return nil
	}
	custom, list := map[int]Format{}, "" // list is the part of the style sheet that is being read
	return w.each(name, func(p *part, start xml.StartElement) error {
		id, _ := strconv.Atoi(attribute(start, "numFmtId"))
		code := attribute(start, "formatCode")
		switch {
		case p.depth == 2:
			list = start.Name.Local
		case len(custom)+len(w.formats) > maxStyles:
			return errTooMany("styles", maxStyles)
		case len(code) > maxNameBytes:
			return errTooMany("bytes in a number format", maxNameBytes)
		case list == "numFmts":
			custom[id] = customFormat(code)
		case list == "cellXfs" && start.Name.Local == "xf":
			format, isCustom := custom[id]
			if !isCustom {
				format = builtInFormat(id)
			}
			w.formats = append(w.formats, format)
		}
		return nil
	})
}

func builtInFormat(id int) Format {
	switch {
	case id == 9, id == 10:
		return Format{Percent: true}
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
	currencySign = regexp.MustCompile(`\[\$([^\]-]{1,8})|(\p{Sc})`)
)

func customFormat(written string) Format {
	lower := strings.ToLower(written)
	code := literals.ReplaceAllString(lower, "")
	switch {
	case elapsed.MatchString(lower):
		return Format{Duration: true}
	case strings.Contains(code, "%"):
		return Format{Percent: true}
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
		return Format{Currency: strings.Clone(sign[1] + sign[2])}
	}
	return Format{}
}
