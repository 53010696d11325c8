package xlsx

import (
	"encoding/xml"
	"strings"
)

// These read the element whose start the decoder has just returned.

// children has read consume each child element.
func children(decoder *xml.Decoder, read func(xml.StartElement) error) error {
	for {
		token, err := decoder.Token()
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

func text(decoder *xml.Decoder) (string, error) {
	var all strings.Builder
	for {
		token, err := decoder.Token()
		switch token := token.(type) {
		case xml.EndElement:
			return all.String(), nil
		case xml.CharData:
			all.Write(token)
		case xml.StartElement:
			err = decoder.Skip()
		}
		if err != nil {
			return "", err
		}
	}
}

// richText joins the runs of a text, and leaves out its phonetic guides.
func richText(decoder *xml.Decoder) (string, error) {
	var all strings.Builder
	addText := func(child xml.StartElement) error {
		if child.Name.Local != "t" {
			return decoder.Skip()
		}
		more, err := text(decoder)
		all.WriteString(more)
		return err
	}
	err := children(decoder, func(child xml.StartElement) error {
		if child.Name.Local == "r" {
			return children(decoder, addText)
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
