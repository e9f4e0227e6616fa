package orc

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
)

// Cautions names the columns whose values may not be read as their writer meant them.
func (r *reader) Cautions() (cautions []source.Fact, err error) {
	names, _ := r.paths()
	for _, c := range r.columns {
		name := phrase.F("Column %s", names[c.id])
		loses, err := r.losesNanoseconds(c)
		if err != nil {
			return nil, err
		}
		if loses {
			text := phrase.T("its nanoseconds are cut to microseconds, because it has times outside the years 1678 to 2262")
			cautions = append(cautions, fact(name, text))
		}
		guessed, err := r.guessesCalendar(c)
		if err != nil {
			return nil, err
		}
		if guessed {
			text := phrase.T("the file names no calendar, so dates before 1582-10-15 are read as Julian, " +
				"as Hive 2 and Spark 2 write them; if Hive 3 wrote the file, set the read option calendar=gregorian")
			cautions = append(cautions, fact(name, text))
		}
	}
	return cautions, nil
}
