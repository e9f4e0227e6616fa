// Package cost prices what a scan read: in a service's dollars, or by an objective that the user sets.
package cost

import (
	"cmp"
	"math"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Prices are in dollars.
type Prices struct {
	// AthenaTB is for 10^12 stored bytes read, and BigQueryTiB for 2^40 logical bytes.
	AthenaTB    float64 `json:"athenaTB"`
	BigQueryTiB float64 `json:"bigQueryTiB"`
	// Gets is for 1,000 GET requests to S3, and Puts for 1,000 PUT or LIST requests.
	Gets float64 `json:"gets"`
	Puts float64 `json:"puts"`
}

// Listed holds the vendors' list prices of late 2026.
var Listed = Prices{AthenaTB: 5, BigQueryTiB: 6.25, Gets: 0.0004, Puts: 0.005}

// largest bounds every price and weight, so that no product of them overflows.
const largest = 1e15

// Changes holds the prices that differ from those listed.
type Changes struct {
	AthenaTB    *float64 `json:"athenaTB,omitempty"`
	BigQueryTiB *float64 `json:"bigQueryTiB,omitempty"`
	Gets        *float64 `json:"gets,omitempty"`
	Puts        *float64 `json:"puts,omitempty"`
}

// Prices fills in the listed prices. With an error, it names the one at fault.
func (c Changes) Prices() (p Prices, field string, err error) {
	p = Prices{
		AthenaTB:    *cmp.Or(c.AthenaTB, &Listed.AthenaTB),
		BigQueryTiB: *cmp.Or(c.BigQueryTiB, &Listed.BigQueryTiB),
		Gets:        *cmp.Or(c.Gets, &Listed.Gets),
		Puts:        *cmp.Or(c.Puts, &Listed.Puts),
	}
	field, err = checkAll([]string{"athenaTB", "bigQueryTiB", "gets", "puts"}, p.AthenaTB, p.BigQueryTiB, p.Gets, p.Puts)
	return p, field, err
}

func checkAll(names []string, values ...float64) (string, error) {
	for i, v := range values {
		if !(v >= 0 && v <= largest) {
			return names[i], phrase.Errorf("%s must be a number from 0 to 10^15", names[i])
		}
	}
	return "", nil
}

// AthenaBytes is what Athena bills for reading this much: whole megabytes, and at least ten.
func AthenaBytes(read float64) float64 { return 1e6 * max(10, math.Ceil(read/1e6)) }

// Athena is the price of a query that reads this many bytes, without its requests to S3.
func (p Prices) Athena(read float64) float64 { return AthenaBytes(read) / 1e12 * p.AthenaTB }

// BigQueryBytes is what BigQuery bills for this many logical bytes of one table: whole MiB, and at least ten.
func BigQueryBytes(logical float64) float64 { return (1 << 20) * max(10, math.Ceil(logical/(1<<20))) }

// BigQuery is the on-demand price of a query over this many logical bytes.
func (p Prices) BigQuery(logical float64) float64 {
	return BigQueryBytes(logical) / (1 << 40) * p.BigQueryTiB
}

// Lists is the requests that it takes to list this many files, 1,000 at a time.
func Lists(files int) int64 { return int64(max(1, (files+999)/1000)) }

// S3 is the price of some GET requests, and some PUT or LIST requests.
func (p Prices) S3(gets, puts float64) float64 { return (gets*p.Gets + puts*p.Puts) / 1000 }
