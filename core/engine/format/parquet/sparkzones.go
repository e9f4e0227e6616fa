package parquet

// frozenZone is a zone before 1900, as Spark has it. All values are in seconds.
type frozenZone struct {
	rawOffset   int64 // In the hybrid calendar.
	firstOffset int64 // In the proleptic calendar, until its first change.
	changes     []change
}

// change is a new offset, from a stored instant on.
type change struct{ from, offset int64 }

// frozenZones lists the zones that the time zone database has revised since Spark fixed its conversion of old timestamps.
var frozenZones = map[string]frozenZone{
	"Africa/Blantyre":      {7200, 7820, nil},
	"Africa/Bujumbura":     {7200, 7820, nil},
	"Africa/Gaborone":      {7200, 7820, nil},
	"Africa/Harare":        {7200, 7820, nil},
	"Africa/Kigali":        {7200, 7820, nil},
	"Africa/Lubumbashi":    {7200, 7820, nil},
	"Africa/Lusaka":        {7200, 7820, nil},
	"Africa/Maputo":        {7200, 7820, nil},
	"Africa/Windhoek":      {7200, 4104, []change{{-2458172304, 5400}}},
	"America/Asuncion":     {-14400, -13840, nil},
	"America/Chihuahua":    {-25200, -25460, nil},
	"America/Godthab":      {-10800, -12416, nil},
	"America/Matamoros":    {-21600, -24000, nil},
	"America/Nipigon":      {-18000, -21184, []change{{-2366734016, -18000}}},
	"America/Nuuk":         {-10800, -12416, nil},
	"America/Ojinaga":      {-25200, -25060, nil},
	"America/Rainy_River":  {-21600, -22696, []change{{-2366732504, -21600}}},
	"America/Scoresbysund": {-3600, -5272, nil},
	"America/Thunder_Bay":  {-18000, -21420, []change{{-2366737380, -21600}}},
	"America/Yellowknife":  {-25200, 0, nil},
	"Antarctica/Casey":     {39600, 0, nil},
	"Antarctica/Vostok":    {21600, 21020, nil},
	"Asia/Almaty":          {21600, 18468, nil},
	"Asia/Amman":           {7200, 8624, nil},
	"Asia/Choibalsan":      {28800, 27480, nil},
	"Asia/Damascus":        {7200, 8712, nil},
	"Asia/Manila":          {28800, -57360, []change{{-3944620800, 29040}, {-2229321840, 28800}}},
	"Asia/Qostanay":        {21600, 15268, nil},
	"CET":                  {3600, 3600, nil},
	"CST6CDT":              {-21600, -21600, nil},
	"EET":                  {7200, 7200, nil},
	"EST5EDT":              {-18000, -18000, nil},
	"Europe/Uzhgorod":      {7200, 5352, []change{{-2500943352, 3600}}},
	"Europe/Vaduz":         {3600, 2048, []change{{-3675200662, 1786}, {-2385246586, 3600}}},
	"Europe/Zaporozhye":    {7200, 8440, []change{{-2840148040, 8400}}},
	"MET":                  {3600, 3600, nil},
	"MST7MDT":              {-25200, -25200, nil},
	"PST8PDT":              {-28800, -28800, nil},
	"WET":                  {0, 0, nil},
}

func (z frozenZone) offsetAt(stored int64) int64 {
	offset := z.firstOffset
	for _, c := range z.changes {
		if stored >= c.from {
			offset = c.offset
		}
	}
	return offset
}
