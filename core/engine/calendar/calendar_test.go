package calendar_test

import (
	"testing"
	"time"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/types"
)

func TestTheCalendarAgreesWithPackageTime(t *testing.T) {
	date := types.Of(types.Date)
	for days := int64(-1_000_000); days < 3_000_000; days += 37 {
		at := time.Unix(days*86400, 0).UTC()
		year, month, day := calendar.Civil(days)
		if year != at.Year() || month != int(at.Month()) || day != at.Day() || calendar.Days(year, month, day) != days {
			t.Fatalf("day %d is %d-%d-%d, want %s", days, year, month, day, at)
		}
		for period, want := range map[calendar.Period]time.Time{
			calendar.Year: at.AddDate(0, 0, 1-at.YearDay()), calendar.Quarter: at.AddDate(0, -(month-1)%3, 1-day),
			calendar.Month: at.AddDate(0, 0, 1-day), calendar.Week: at.AddDate(0, 0, -(int(at.Weekday())+6)%7), calendar.Hour: at,
		} {
			if got := date.Truncate(days, period); got*86400 != want.Unix() {
				t.Fatalf("the %s of %s starts on day %d, want %s", calendar.PeriodNames[period], at, got, want)
			}
		}
	}
}
