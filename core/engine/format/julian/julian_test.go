package julian

import (
	"testing"

	"github.com/scanlab/scanlab/core/engine/calendar"
)

func TestEveryJulianDayKeepsItsYearMonthAndDay(t *testing.T) {
	days := int64(FirstGregorianDay - 1)
	year := 1582
	month := 10
	day := 4
	for ; year > -900; days-- {
		got, want := Days(days), calendar.Days(year, month, 1)+int64(day)-1
		if got != want {
			t.Fatalf("%d-%d-%d became day %d, want %d", year, month, day, got, want)
		}
		day--
		if day > 0 {
			continue
		}
		month--
		if month == 0 {
			year, month = year-1, 12
		}
		day = [...]int{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}[month-1]
		if month == 2 && year%4 == 0 {
			day++
		}
	}
}

func TestTimestampsKeepTheirTimeOfDay(t *testing.T) {
	const perDay, julianYearOne = 86_400, -719_164
	for value, want := range map[int64]int64{
		julianYearOne*perDay + 5:     calendar.Days(1, 1, 1)*perDay + 5,
		FirstGregorianDay*perDay - 1: calendar.Days(1582, 10, 5)*perDay - 1,
		FirstGregorianDay * perDay:   calendar.Days(1582, 10, 15) * perDay,
		7:                            7,
	} {
		if got := Timestamp(value, perDay); got != want {
			t.Errorf("%d became %d, want %d", value, got, want)
		}
	}
}
