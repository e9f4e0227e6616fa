// Package sample makes the built-in tables. Each is computed from a seed in
// integer arithmetic, so it is the same on every machine and needs no download.
//
//	sales    216,000 order lines: nine lines repeated over 184 days
//	meters     2,200 monthly water meter readings
//	orders   735,637 orders of a chain of cafés, or any of its 114 days alone
package sample

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Names lists the samples.
var Names = []string{"sales", "meters", "orders"}

// Load makes a sample. Orders also come by the day, as "orders/2026-09-14" or
// "orders/2026-09-07..2026-09-13". progress may be nil.
func Load(name string, progress func(done float64)) (*table.Table, error) {
	if progress == nil {
		progress = func(float64) {}
	}
	switch name {
	case "sales":
		return sales(progress)
	case "meters":
		return meters()
	case "orders":
		return orders(FirstOrderDay, LastOrderDay, progress)
	}
	if days, ok := strings.CutPrefix(name, "orders/"); ok {
		first, last, err := parseDays(days)
		if err != nil {
			return nil, err
		}
		return orders(first, last, progress)
	}
	if near := phrase.Nearest(name, Names); near != "" {
		return nil, phrase.Errorf("there is no sample %q; did you mean %q?", name, near)
	}
	return nil, phrase.Errorf("there is no sample %q; the samples are %s", name, strings.Join(Names, ", "))
}

func parseDays(text string) (first, last int64, err error) {
	from, to, isRange := strings.Cut(text, "..")
	if !isRange {
		to = from
	}
	if first, err = parseDay(from); err != nil {
		return 0, 0, err
	}
	if last, err = parseDay(to); err != nil {
		return 0, 0, err
	}
	if first > last {
		return 0, 0, phrase.Errorf("the days run backwards; write %s..%s", to, from)
	}
	return first, last, nil
}

func parseDay(text string) (int64, error) {
	date := types.Of(types.Date)
	day, ok := date.ParseInt([]byte(text))
	if !ok {
		return 0, phrase.Errorf("%q is not a day; write orders/2026-09-14 or orders/2026-09-07..2026-09-13", text)
	}
	if day < FirstOrderDay || day > LastOrderDay {
		return 0, phrase.Errorf("there are no orders on %s; they run from %s to %s",
			text, date.AppendInt(nil, FirstOrderDay), date.AppendInt(nil, LastOrderDay))
	}
	return day, nil
}

func field(name string, kind types.Kind) types.Field {
	return types.Field{Name: name, Type: types.Of(kind)}
}

// words returns a flat vector of text.
func words(list ...string) *vector.Vector {
	v := vector.Of(types.Of(types.Text))
	for _, word := range list {
		v.AppendBytes([]byte(word))
	}
	return v
}
