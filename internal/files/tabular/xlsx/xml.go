package xlsx

import (
	"encoding/xml"
	"strings"
)

// These read the element whose start the part has just returned.

// children has read consume each child element.
func children(p *part, read func(xml.StartElement) error) error {
	for {
		token, err := p.Token()
		switch token := token.(type) {
		case xml.EndElement:
			return nil
		case xml.StartElement:
			err = read(token)
		}
		if err != nil {
			return err
		}
	}
}

func text(p *part) (string, error) {
	var all strings.Builder
	for {
		token, err := p.Token()
		switch token := token.(type) {
		case xml.EndElement:
			return all.String(), nil
		case xml.CharData:
			all.Write(token)
		case xml.StartElement:
			err = p.skip()
		}
		if err != nil {
			return "", err
		}
	}
}

// richText joins the runs of a text, and leaves out its phonetic guides.
func richText(p *part) (string, error) {
	var all strings.Builder
	addText := func(child xml.StartElement) error {
		if child.Name.Local != "t" {
			return p.skip()
		}
		more, err := text(p)
		all.WriteString(unescape(more))
		return err
	}
	err := children(p, func(child xml.StartElement) error {
		if child.Name.Local == "r" {
			return children(p, addText)
		}
		return addText(child)
	})
	return all.String(), err
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
