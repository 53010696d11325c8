package manual

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	code        = regexp.MustCompile("(?s)```.*?```")
	link        = regexp.MustCompile(`\]\(([^):\s]+)\)`) // a relative one, since it has no colon
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func prose(t *testing.T, page string) string { return code.ReplaceAllString(Read(t, page), "") }

type target struct{ file, anchor string }

func linksOn(t *testing.T, page string) (targets []target) {
	for _, match := range link.FindAllStringSubmatch(prose(t, page), -1) {
		file, anchor, _ := strings.Cut(match[1], "#")
		if file == "" {
			file = path.Base(page)
		}
		targets = append(targets, target{path.Join(path.Dir(page), file), anchor})
	}
	return targets
}

// anchorsOn spells each heading as GitHub does.
func anchorsOn(t *testing.T, page string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestEveryLinkResolves(t *testing.T) {
	for _, page := range append(Pages(t), "CHANGELOG.md") {
		for _, to := range linksOn(t, page) {
			if _, err := os.Stat(Path(t, to.file)); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, to.file)
			} else if to.anchor != "" && !slices.Contains(anchorsOn(t, to.file), to.anchor) {
				t.Errorf("%s links to #%s, which is no heading of %s", page, to.anchor, to.file)
			}
		}
	}
}

func TestTheReadmeLinksToEveryPage(t *testing.T) {
	links := linksOn(t, "README.md")
	for _, page := range Pages(t) {
		if page != "README.md" && !slices.ContainsFunc(links, func(to target) bool { return to.file == page }) {
			t.Errorf("README.md does not link to %s", page)
		}
	}
}

func TestEveryGuideStartsWithAnExample(t *testing.T) {
	for _, page := range Pages(t) {
		opening, _, _ := strings.Cut(Read(t, page), "\n## ")
		if path.Dir(page) == "docs/guide" && !code.MatchString(opening) {
			t.Errorf("%s has no example before its first section", page)
		}
	}
}
