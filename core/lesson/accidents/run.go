package accidents

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/gate"
)

// Contract is what the gate requires of a reading.
var Contract = gate.Contract{
	{Name: "subscriber", Type: gate.Text}, {Name: "period", Type: gate.Text}, {Name: "region", Type: gate.Text},
	{Name: "type", Type: gate.Text}, {Name: "index", Type: gate.Integer}, {Name: "unit", Type: gate.Text},
}

// Delivery is one accident, from arrival to the sums. Every figure is counted.
type Delivery struct {
	Name  string `json:"name"`
	Story string `json:"story"`

	Arrived     int `json:"arrived"`
	Corrupted   int `json:"corrupted"`
	Rejected    int `json:"rejected"`
	Written     int `json:"written"`
	Recoverable int `json:"recoverable"`
	// Reason is that of the rejected readings, if there are any.
	Reason gate.Reason `json:"reason"`
	// Alarms holds what each check finds, where it finds anything.
	Alarms []Alarm `json:"alarms"`

	// Sum is that of m3, and Monthly its part in each period.
	Sum     int64   `json:"sum"`
	Monthly []int64 `json:"monthly"`
	// RepairedSum is Sum once the recoverable readings are mended and written.
	RepairedSum int64 `json:"repairedSum"`

	// Sent is the first reading hit, and Received is what arrived for it.
	Sent       string           `json:"sent"`
	Received   []string         `json:"received"`
	Rejections []gate.Rejection `json:"rejections"`
}

// Year is the intact readings, and each as it came through the gate. An accident
// changes only those that it hits, so the rest are checked once for all accidents.
type Year struct {
	sent, written []sample.Reading
}

// NewYear puts the intact readings through the gate.
func NewYear() (*Year, error) {
	y := &Year{sent: sample.Readings()}
	for _, r := range y.sent {
		reading, rejection, err := admit(intact(r))
		if err != nil {
			return nil, err
		} else if rejection != nil {
			return nil, errors.New(rejection.Detail)
		}
		y.written = append(y.written, reading)
	}
	return y, nil
}

// Run delivers the readings once for each accident, which hits one period.
func (y *Year) Run(period string) ([]Delivery, error) {
	var deliveries []Delivery
	for _, a := range catalogue() {
		d := Delivery{Name: a.name, Story: a.story, Received: []string{}, Rejections: []gate.Rejection{}}
		written, err := y.deliver(&d, a, period)
		if err != nil {
			return nil, err
		}
		d.Written, d.Rejected = len(written), len(d.Rejections)
		d.Alarms = alarms(written, d.Rejected)
		d.Sum, d.Monthly = usage(written)
		if err := d.repair(written); err != nil {
			return nil, err
		}
		deliveries = append(deliveries, d)
	}
	return deliveries, nil
}

func (y *Year) deliver(d *Delivery, a accident, period string) ([]sample.Reading, error) {
	written := make([]sample.Reading, 0, len(y.sent))
	for i, r := range y.sent {
		if r.Period != period || !a.hits(r) {
			written, d.Arrived = append(written, y.written[i]), d.Arrived+1
			continue
		}
		lines := a.deliver(r)
		d.Corrupted++
		if d.Corrupted == 1 {
			d.Sent, d.Received = intact(r), append(d.Received, lines...)
		}
		for _, line := range lines {
			d.Arrived++
			reading, rejection, err := admit(line)
			switch {
			case err != nil:
				return nil, err
			case rejection == nil:
				written = append(written, reading)
			default:
				rejection.Line, d.Reason = d.Arrived, rejection.Reason
				d.Rejections = append(d.Rejections, *rejection)
			}
		}
	}
	return written, nil
}

func (d *Delivery) repair(written []sample.Reading) error {
	for _, rejection := range d.Rejections {
		r, again, err := admit(rejection.Repaired)
		if err != nil {
			return err
		}
		if again == nil {
			written, d.Recoverable = append(written, r), d.Recoverable+1
		}
	}
	d.RepairedSum = d.Sum
	if d.Recoverable > 0 {
		d.RepairedSum, _ = usage(written)
	}
	return nil
}

func admit(line string) (r sample.Reading, rejection *gate.Rejection, err error) {
	rejection = Contract.Check([]byte(line))
	if rejection == nil {
		err = json.Unmarshal([]byte(line), &r)
	}
	return r, rejection, err
}

func usage(readings []sample.Reading) (sum int64, monthly []int64) {
	monthly = make([]int64, len(sample.Periods))
	for _, use := range sample.Uses(readings) {
		monthly[slices.Index(sample.Periods, use.Period)] += use.M3
		sum += use.M3
	}
	return sum, monthly
}
