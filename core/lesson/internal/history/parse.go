package history

import (
	"strings"
	"unicode"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Parse reads actions, and leaves out empty lines.
func Parse(lines []string) (actions []Action, err error) {
	total := 0
	for _, line := range lines {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		action, err := parseAction(line)
		if err != nil {
			return nil, err
		}
		actions = append(actions, action)
		total += action.Count
		if len(actions) > MaxActions || total > MaxTotal {
			return nil, phrase.Errorf("a history holds at most %s actions on %s keys; undo some, or start again",
				phrase.Count(MaxActions), phrase.Count(MaxTotal))
		}
	}
	return actions, nil
}

func parseAction(line string) (a Action, err error) {
	word, rest, _ := strings.Cut(line, " ")
	verb, read := notationOf(word)
	a = Action{Text: line, Verb: strings.ToLower(verb)}
	switch a.Verb {
	case Insert, Delete:
		a.Keys, err = parseList(rest, read)
	case Find:
		a.Keys, err = parseKeys([]string{rest}, read)
	case Range:
		a.Keys, err = parseRange(rest, read)
	case Ascending, Random, Update, Drop:
		a.Count, err = parseCount(rest, read)
		return a, err
	default:
		err = phrase.Errorf("%.20q is not an action; use insert, delete, find, range, ascending, random, update or drop", word)
	}
	a.Count = len(a.Keys)
	return a, err
}

func parseCount(text string, read notation) (int, error) {
	n, ok := read.count(text)
	if !ok || n < 1 || n > MaxCount {
		return 0, phrase.Errorf("the number of keys must be a whole number from 1 to %s", phrase.Count(MaxCount))
	}
	return int(n), nil
}

func parseList(list string, read notation) ([]Key, error) {
	texts, err := read.list(list)
	switch {
	case err != nil:
		return nil, err
	case len(texts) == 0:
		return nil, missingKey()
	case len(texts) > MaxCount:
		return nil, phrase.Errorf("a list holds at most %s keys", phrase.Count(MaxCount))
	}
	return parseKeys(texts, read)
}

func parseRange(text string, read notation) ([]Key, error) {
	texts := strings.Split(text, "..")
	if len(texts) != 2 {
		return nil, phrase.Errorf("a range has two ends, as in range 5..12")
	}
	ends, err := parseKeys(texts, read)
	if err != nil {
		return nil, err
	}
	if Compare(ends[0], ends[1].Last()) > 0 {
		return nil, phrase.Errorf("the range ends before it starts; put %s first", ends[1])
	}
	return ends, nil
}

func parseKeys(texts []string, read notation) (keys []Key, err error) {
	keys = make([]Key, len(texts))
	for i, text := range texts {
		if keys[i], err = parseKey(text, read); err != nil {
			return nil, err
		}
	}
	return keys, nil
}

func missingKey() error { return phrase.Errorf("type a key, such as 42, pear or harbor/12") }

// parseKey reads a number, a text, or several of them joined by slashes, as in harbor/12.
func parseKey(text string, read notation) (Key, error) {
	text = read.trim(text)
	if text == "" {
		return NoKey, missingKey()
	}
	key := Key{first: startsWithText}
	for i, part := range strings.Split(text, "/") {
		part = read.trim(part)
		n, isNumber := read.number(part)
		switch {
		case isNumber && (n > maxNumber || n < -maxNumber):
			return NoKey, phrase.Errorf("a number in a key has at most 15 digits before its point")
		case isNumber && i == 0:
			key = Number(n)
		case isNumber:
			key = key.withNumber(n)
		case part == "" || strings.ContainsFunc(part, unicode.IsControl):
			return NoKey, phrase.Errorf("a part of a key is empty or can't be shown; write a key of several parts as harbor/12")
		case !read.isText(part):
			return NoKey, phrase.Errorf("%.40q is not one key; write one as 1500, 1.5, pear or harbor/12", part)
		default:
			key = key.withText(part)
		}
		if key.Size() > MaxKeyBytes {
			return NoKey, phrase.Errorf("a key here takes at most %d bytes; shorten the one that starts %.12q", MaxKeyBytes, text)
		}
	}
	return key, nil
}
