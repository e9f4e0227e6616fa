package gate

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/scanlab/scanlab/core/engine/sample"
)

// readingContract is what the gate requires of a reading.
var readingContract = Contract{
	{Name: "subscriber", Type: Text},
	{Name: "period", Type: Text},
	{Name: "region", Type: Text},
	{Name: "type", Type: Text},
	{Name: "index", Type: Integer},
	{Name: "unit", Type: Text},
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
	Reason Reason `json:"reason"`
	// Alarms holds what each check finds, where it finds anything.
	Alarms []Alarm `json:"alarms"`

	// Sum is that of m3, and Monthly its part in each period.
	Sum     int64   `json:"sum"`
	Monthly []int64 `json:"monthly"`
	// RepairedSum is Sum once the recoverable readings are repaired and written.
	RepairedSum int64 `json:"repairedSum"`

	// Sent is the first reading hit, and Received is what arrived for it.
	Sent       string      `json:"sent"`
	Received   []string    `json:"received"`
	Rejections []Rejection `json:"rejections"`
}

// year is the intact readings, and each as it came through the gate. An accident
// changes only those that it hits, so the rest are checked once for all accidents.
type year struct {
	sent, written []sample.Reading
}

// newYear puts the intact readings through the gate.
func newYear() (*year, error) {
	y := &year{sent: sample.Readings()}
	for _, r := range y.sent {
		reading, rejection, err := admit(intact(r))
		if err != nil {
			return nil, err
		}
		if rejection != nil {
			return nil, errors.New(rejection.Detail)
		}
		y.written = append(y.written, reading)
	}
	return y, nil
}

// deliverAll delivers the readings once for each accident, which hits one period.
func (y *year) deliverAll(period string) ([]Delivery, error) {
	var deliveries []Delivery
	for _, a := range accidents() {
		d := Delivery{Name: a.name, Story: a.story, Received: []string{}, Rejections: []Rejection{}}
		written, err := y.deliver(&d, a, period)
		if err != nil {
			return nil, err
		}
		d.Written = len(written)
		d.Rejected = len(d.Rejections)
		d.Alarms = alarms(written, d.Rejected)
		d.Sum, d.Monthly = usage(written)
		if err := d.repair(written); err != nil {
			return nil, err
		}
		deliveries = append(deliveries, d)
	}
	return deliveries, nil
}

func (y *year) deliver(d *Delivery, a accident, period string) ([]sample.Reading, error) {
	written := make([]sample.Reading, 0, len(y.sent))
	for i, r := range y.sent {
		if r.Period != period || !a.hits(r) {
			written = append(written, y.written[i])
			d.Arrived++
			continue
		}
		lines := a.deliver(r)
		d.Corrupted++
		if d.Corrupted == 1 {
			d.Sent = intact(r)
			d.Received = append(d.Received, lines...)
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
				rejection.Line = d.Arrived
				d.Reason = rejection.Reason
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
			written = append(written, r)
			d.Recoverable++
		}
	}
	d.RepairedSum = d.Sum
	if d.Recoverable > 0 {
		d.RepairedSum, _ = usage(written)
	}
	return nil
}

func admit(line string) (r sample.Reading, rejection *Rejection, err error) {
	rejection = readingContract.Check([]byte(line))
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
