package advise_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/advise"
	"github.com/scanlab/scanlab/core/advise/cost"
	"github.com/scanlab/scanlab/core/advise/workload"
	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

var must = tabletest.Must[*advise.Advice]

// logs is a table of web requests: skewed hosts, random trace ids, and floats.
func logs(rows int) *table.Table {
	r := rand.New(rand.NewPCG(1, 2))
	schema := types.Schema{
		{Name: "at", Type: types.Of(types.Timestamp)}, {Name: "host", Type: types.Of(types.Text)},
		{Name: "status", Type: types.Of(types.Int16)},
		{Name: "trace", Type: types.Of(types.Text)}, {Name: "took", Type: types.Of(types.Float64)},
	}
	columns := make([]*vector.Vector, len(schema))
	for i, f := range schema {
		columns[i] = vector.Of(f.Type)
	}
	for i := range rows {
		columns[0].Append(types.Value{Int: (calendar.Days(2026, 3, 1)*86400 + int64(i)*40*86400/int64(rows)) * 1e6})
		columns[1].Append(types.Value{Bytes: fmt.Sprintf("web-%02d", int(r.ExpFloat64()*6))})
		columns[2].Append(types.Value{Int: []int64{200, 404, 500}[r.IntN(12)/10+r.IntN(40)/39]})
		columns[3].Append(types.Value{Bytes: fmt.Sprintf("%016x", kernels.Mix(uint64(i)))})
		columns[4].Append(types.Value{Float: math.Round(r.ExpFloat64()*1e5) / 100})
	}
	return tabletest.Must(table.New(schema, columns...))
}

func newJob(progress func(catalog.Progress)) *catalog.Job {
	return catalog.New(func(name string) ([]store.File, error) {
		var rows int
		_, line, _ := strings.Cut(name, " ")
		if _, err := fmt.Sscanf(name, "logs%d", &rows); err != nil {
			return nil, err
		}
		t := logs(rows)
		data := tabletest.Must(layout.Build(t.View(), tabletest.Must(layout.Parse(line, t.Schema)), 1<<30, nil))
		return []store.File{data.Files[0].File}, nil
	}, 1<<30).Start(progress)
}

type question struct {
	input, workload, reader, pin, forbid, effort string
	objective                                    cost.Objective
}

// idealized returns the question for Scanlab's own reader and the constants as written, by default under the objective "files".
func (q question) idealized() question {
	q.reader = cmp.Or(q.reader, "scanlab")
	q.objective.Kind = cmp.Or(q.objective.Kind, "files")
	q.workload = strings.ReplaceAll(q.workload, "SELECT", "\n-- constants: fixed\nSELECT")
	return q
}

func (q question) problem(t testing.TB, job *catalog.Job) advise.Problem {
	t.Helper()
	var p advise.Problem
	p.Recipe = catalog.Recipe{Input: q.input}
	p.Effort = advise.Efforts[cmp.Or(q.effort, "usual")]
	if q.reader != "" {
		p.Reader = new(tabletest.Must(scan.ParseProfile(q.reader)))
	}
	rows, err := job.Table(p.Recipe)
	if err == nil {
		p.Scale, _, err = q.objective.Scale()
	}
	if err == nil {
		p.Workload = tabletest.Must(workload.Parse(q.workload, rows.View()))
		p.Choices = tabletest.Must(advise.ParsePins(q.pin, rows.Schema))
		err = p.Choices.Forbid(q.forbid)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// costOf builds a layout and runs the statements as they were written, without the advisor.
func costOf(job *catalog.Job, p advise.Problem, line string) (sum float64) {
	data := tabletest.Must(job.Build(p.Recipe, line)).Data
	for _, q := range tabletest.Must(p.Workload.Seen()) {
		sum += q.Weight * p.Scale.Query(tabletest.Must(q.Plan.Run(data, scan.Options{Profile: *p.Reader})).Cost)
	}
	return sum + p.Scale.Stored(data.Size())
}

// every lists each way of taking one from each list.
func every(lists ...[]string) []string {
	lines := []string{"parquet codec=zstd"}
	for _, list := range lists {
		var longer []string
		for _, line := range lines {
			for _, setting := range list {
				longer = append(longer, line+" "+setting)
			}
		}
		lines = longer
	}
	return lines
}

const logQueries = `-- weight: 3
	SELECT avg(took) FROM t WHERE host = 'web-07';
	SELECT host, count(*) FROM t WHERE at >= TIMESTAMP '2026-03-10' AND at < TIMESTAMP '2026-03-12' GROUP BY host`

var bytesAlone = cost.Objective{Kind: "bytes"}

func TestAdviceIsWithinATenthOfTheBestOfEveryCandidate(t *testing.T) {
	groups, pages := []string{"", "rowgroup=500", "rowgroup=2000"}, []string{"", "page=1KiB"}
	for name, c := range map[string]struct {
		question
		orders, extras []string
	}{
		"two filters": {
			question{input: "logs12000 parquet", workload: logQueries, objective: bytesAlone},
			[]string{
				"", "sort=host", "sort=week(at),host", "sort=day(at),host", "sort=zorder(at,host)", "partition=host",
				"partition=week(at) sort=host",
			},
			[]string{"", "encoding=auto"},
		},
		"lookups without a page index": {
			question{
				input:    "logs12000 parquet",
				reader:   "pageindex=off",
				workload: fmt.Sprintf("SELECT * FROM t WHERE trace = '%016x'; SELECT max(took) FROM t WHERE status = 500", kernels.Mix(77)),
			},
			[]string{"", "sort=trace", "sort=status", "sort=status,trace", "sort=zorder(trace,status)", "partition=status sort=trace"},
			[]string{"encoding=auto", "encoding=auto bloom=trace"},
		},
		"no filter": {
			question{
				input:     "sample:orders/2026-09-14",
				workload:  "SELECT city, platform, sum(net_amount) FROM t GROUP BY 1, 2",
				objective: bytesAlone,
			},
			[]string{"", "sort=city,platform", "sort=net_amount", "sort=city,platform,net_amount", "partition=city"},
			[]string{"encoding=auto"},
		},
		"folders pay": {
			question{
				input:     "sample:meters",
				objective: cost.Objective{Constant: new(120.0)},
				workload: "-- weight: 9\nSELECT region, m3 FROM t WHERE period = '2026-07'; " +
					"SELECT region, m3 FROM t WHERE type = 'commercial'",
			},
			[]string{
				"", "sort=period", "sort=period,type", "sort=type,period", "partition=period", "partition=period sort=region,m3",
				"partition=type sort=period", "partition=period,type",
			},
			[]string{"", "encoding=auto"},
		},
		"light filters need pages": {
			question{
				input:     "sample:orders/2026-09-14",
				objective: bytesAlone,
				workload: "SELECT created_at_local, updated_at FROM t WHERE status = 'refunded'; " +
					"SELECT updated_at FROM t WHERE city = 'harbor'",
			},
			[]string{"sort=status,city", "sort=zorder(status,city)"},
			[]string{"encoding=auto,status:plain,city:plain"},
		},
		"limits": {
			question{
				input:     "logs12000 parquet",
				objective: bytesAlone,
				workload:  "-- weight: 20\nSELECT * FROM t LIMIT 10; SELECT trace FROM t WHERE status = 404 LIMIT 5",
			},
			[]string{"", "sort=status", "partition=status"},
			[]string{"encoding=auto", "encoding=auto pageindex=off"},
		},
		"time": {
			question{
				input:     "logs12000 parquet",
				workload:  logQueries,
				objective: cost.Objective{Kind: "time", Latency: new(5.0), Bandwidth: new(1.0)},
			},
			[]string{"", "sort=host", "sort=week(at),host", "sort=zorder(at,host)", "partition=host"},
			[]string{"encoding=auto"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			job := newJob(nil)
			p := c.idealized().problem(t, job)
			advice := must(advise.Advise(job, p))
			got := costOf(job, p, advice.Recommended.Layout)
			if math.Abs(got-advice.Recommended.Cost) > 1e-6*got {
				t.Errorf("%s costs %g, but the advice says %g", advice.Recommended.Layout, got, advice.Recommended.Cost)
			}
			for _, line := range every(c.orders, groups, pages, c.extras) {
				if other := costOf(job, p, line); got > 1.1*other {
					t.Errorf("%s costs %g, but %s only %g", advice.Recommended.Layout, got, line, other)
				}
			}
		})
	}
}

func TestAGoodLayoutIsKept(t *testing.T) {
	q := question{input: "logs12000 parquet", workload: logQueries, objective: bytesAlone, effort: "quick"}
	job := newJob(nil)
	first := must(advise.Advise(job, q.idealized().problem(t, job)))
	if first.Keep || len(first.Contributions) == 0 || first.Contributions[0].Factor <= 1 {
		t.Fatalf("the default layout should be improved on: %s %v", first.Summary, first.Contributions)
	}
	q.input, q.pin = "logs12000 "+first.Recommended.Layout, "codec=none"
	if second := must(advise.Advise(job, q.idealized().problem(t, job))); !second.Keep || second.Recommended.Layout != "input" {
		t.Errorf("a worse layout was advised: %s", second.Summary)
	}
}

func TestPinsAndBansAreObeyed(t *testing.T) {
	for _, c := range []struct{ pin, forbid, want, unwanted string }{
		{"codec=gzip rowgroup=3000", "", `codec=gzip .*rowgroup=3000`, "zstd"},
		{"partition=status", "zorder, zstd", "partition=status", "zorder|hilbert|zstd"},
		{"", "host partition encoding page", "^parquet", "host|partition|encoding|page"},
		{"", "dictionary pageindex", `encoding=plain`, "dictionary|auto|pageindex"},
		{"orc", "", "^orc", "parquet"},
	} {
		job := newJob(nil)
		q := question{input: "logs6000 heap", workload: logQueries, pin: c.pin, forbid: c.forbid, effort: "quick", objective: bytesAlone}
		line := must(advise.Advise(job, q.idealized().problem(t, job))).Recommended.Layout
		if !regexp.MustCompile(c.want).MatchString(line) || regexp.MustCompile(c.unwanted).MatchString(line) {
			t.Errorf("pin %q, forbid %q: got %s", c.pin, c.forbid, line)
		}
	}
}

func TestTheWinnerChangesWhereItsRangeEnds(t *testing.T) {
	job := newJob(nil)
	q := question{
		input:     "sample:meters",
		workload:  "-- weight: 20\nSELECT * FROM t WHERE period = '2026-07'; SELECT sum(m3) FROM t",
		forbid:    "cuts",
		objective: cost.Objective{Constant: new(120.0)},
	}
	advice := must(advise.Advise(job, q.idealized().problem(t, job)))
	if advice.Holds.To == nil {
		t.Fatalf("folders should lose at some constant: %s %s", advice.Summary, advice.Holds.Sentence)
	}
	for factor, holds := range map[float64]bool{0.99: true, 1.01: false} {
		q.objective.Constant = new(*advice.Holds.To * factor)
		if p := q.idealized().problem(t, job); (costOf(job, p, advice.Recommended.Layout) < costOf(job, p, advice.Holds.Above)) != holds {
			t.Errorf("at %g the advice should hold: %v", *q.objective.Constant, holds)
		}
	}
}

func TestTheSameInputGivesTheSameRecord(t *testing.T) {
	var records, stages []string
	for range 2 {
		job := newJob(func(p catalog.Progress) {
			var partial struct{ Stage string }
			if json.Unmarshal(p.Partial, &partial) == nil {
				stages = append(stages, partial.Stage)
			}
		})
		q := question{input: "logs6000 parquet", workload: logQueries + " HAVING host <> '<b>|*'", effort: "quick", objective: bytesAlone}
		text := tabletest.Must(json.Marshal(must(advise.Advise(job, q.problem(t, job)))))
		records = append(records, regexp.MustCompile(`"millis":[\d.]+|[\d.]+ ms`).ReplaceAllString(string(text), ""))
	}
	if records[0] != records[1] {
		t.Error("the records differ")
	}
	for _, want := range []string{"Control totals", "`count(*)` | 6000", "Rolling back", "reveal the ranges", "```sql"} {
		if !strings.Contains(records[0], want) {
			t.Errorf("the record lacks %q", want)
		}
	}
	if !slices.Contains(stages, "estimating") || !slices.Contains(stages, "proving") {
		t.Errorf("results so far were shown at %v", stages)
	}
}

func TestAProjectionFromATenthIsWithinFifteenPercent(t *testing.T) {
	job := newJob(nil)
	q := question{input: "logs200000 parquet", workload: logQueries, effort: "quick", objective: bytesAlone}
	p := q.idealized().problem(t, job)
	sampled := p
	sampled.Recipe.Sample = 20_000
	advice := must(advise.Advise(job, sampled))
	for _, c := range advice.Candidates {
		if full := costOf(job, p, c.Layout); math.Abs(c.Cost/full-1) > 0.15 || (c.Basis == "extrapolated") == (c.Layout == "input") {
			t.Errorf("%s: %s as %g, built as %g", c.Layout, c.Basis, c.Cost, full)
		}
	}
	span := advice.Recommended.Range
	if full := costOf(job, p, advice.Recommended.Layout); full < span.Low || full > span.High || span.High > 2*span.Low {
		t.Errorf("%s read %g bytes, and the range was %v", advice.Recommended.Layout, full, span)
	}
}

func TestEveryTypeCanBeAdvisedOn(t *testing.T) {
	for i, typ := range tabletest.Types {
		random := tabletest.Random(uint64(i), 1+i*i, typ, types.Of(types.Int32))
		job := catalog.New(func(string) ([]store.File, error) {
			data, err := layout.Build(random.View(), tabletest.Must(layout.Parse("heap", random.Schema)), 1<<30, nil)
			return []store.File{data.Files[0].File}, err
		}, 1<<30).Start(nil)
		q := question{
			input:    "random",
			workload: "SELECT c0 FROM t WHERE c0 IS NOT NULL AND c1 = 3; SELECT count(*) FROM t; SELECT * FROM t LIMIT 1",
			effort:   "quick",
		}
		p := q.problem(t, job)
		p.Rows = int64(i % 2 * 100_000)
		if advice, err := advise.Advise(job, p); err != nil {
			t.Errorf("%s: %v", typ, err)
		} else if _, err := json.Marshal(advice); err != nil {
			t.Errorf("%s: %v", typ, err)
		}
	}
}
