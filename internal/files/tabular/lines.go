package tabular

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
)

// maxLineBytes bounds a line, and a row that quotes run over several lines.
const (
	maxLineBytes = 1 << 20
	maxLineText  = "1 MiB"
)

// lines reads a text file line by line.
type lines struct {
	file    *File
	scanner *bufio.Scanner
	number  int // of the line last read
	err     error
}

func (f *File) lines() *lines {
	scanner := bufio.NewScanner(f.text())
	scanner.Buffer(make([]byte, 64<<10), maxLineBytes+len("\r\n"))
	scanner.Split(splitLines)
	return &lines{file: f, scanner: scanner, err: f.unchanged()}
}

// next returns false at the end of the file, and when err is set.
func (l *lines) next() (string, bool) {
	if l.err != nil {
		return "", false
	}
	if !l.scanner.Scan() {
		if l.err = l.scanner.Err(); errors.Is(l.err, bufio.ErrTooLong) {
			l.err = fmt.Errorf("line %d is longer than the limit of %s", l.number+1, maxLineText)
		}
		return "", false
	}
	l.number++
	line := l.scanner.Text()
	switch {
	case l.number == 1 && strings.ContainsRune(line, 0):
		l.err = errors.New("the file is not text, or is UTF-16 without a byte-order mark; for that, pass --encoding utf-16le or utf-16be")
	case !utf8.ValidString(line):
		l.err = fmt.Errorf("line %d is not UTF-8 text: %s; save the file as UTF-8, or name its encoding, such as --encoding windows-1252",
			l.number, Quote(line))
	case l.file.encoding != encoding.Nop && strings.ContainsRune(line, utf8.RuneError):
		l.err = fmt.Errorf("line %d is not in the encoding that --encoding names: %s", l.number, Quote(line))
	}
	return line, l.err == nil
}

// splitLines ends a line at LF, CRLF or a lone CR.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end < 0 || data[end] == '\n' || end+1 == len(data) || data[end+1] == '\n' {
		return bufio.ScanLines(data, atEOF)
	}
	return end + 1, data[:end], nil
}
