package sample

import (
	"strconv"
	"sync"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

const (
	ordersSeed    = 20260601
	customers     = 60_000
	storesInCity  = 12
	pickupNumbers = 1000
	second        = 1_000_000 // In microseconds.
	utcOffset     = 8 * 3600 * second
	releaseDays   = 14
)

// The columns of orders.
const (
	orderID = iota
	dt
	userID
	storeID
	city
	createdUTC
	createdLocal
	updatedAt
	platform
	appVersion
	paymentMethod
	pickupCode
	items
	grossAmount
	discount
	netAmount
	status
	orderColumns
)

var (
	instant      = types.Type{Kind: types.Timestamp, Scale: 6, UTC: true}
	money        = types.DecimalOf(9, 2)
	ordersSchema = types.Schema{
		field("order_id", types.Int64),
		field("dt", types.Date),
		field("user_id", types.Text),
		field("store_id", types.Int32),
		field("city", types.Text),
		{Name: "created_at_utc", Type: instant},
		field("created_at_local", types.Timestamp),
		{Name: "updated_at", Type: instant},
		field("platform", types.Text),
		field("app_version", types.Text),
		field("payment_method", types.Text),
		field("pickup_code", types.Text),
		field("items", types.Int32),
		{Name: "gross_amount", Type: money},
		{Name: "discount", Type: money},
		{Name: "net_amount", Type: money},
		field("status", types.Text),
	}

	cityOdds     = weighted(36, 27, 21, 16)
	platformOdds = weighted(44, 36, 13, 7)
	paymentOdds  = weighted(46, 33, 14, 7)
	statusOdds   = weighted(97, 2, 1)
	itemOdds     = weighted(0, 58, 27, 9, 4, 2)
	lagOdds      = weighted(62, 26, 9, 3) // Releases behind the newest.
	priceOdds    = weighted(10, 22, 26, 18, 14, 10)
	prices       = []int64{280, 350, 420, 450, 520, 590}
	couponOdds   = weighted(64, 16, 13, 7)
	coupons      = []int64{0, 50, 100, 200}
	// pickupLetter gives each platform its queue: the apps share A.
	pickupLetter = []int{0, 0, 1, 2}
	// settleSeconds is the longest time until an order reaches each status. A refund takes hours.
	settleSeconds = []int{900, 240, 6 * 3600}
)

// dictionaries holds the values of each text column.
var dictionaries = sync.OnceValue(func() [orderColumns]*vector.Vector {
	users := words()
	pickups := words()
	versions := words()
	var text []byte
	for u := range customers {
		text = strconv.AppendInt(append(text[:0], 'U'), int64(1_000_003+u*7919%customers*13), 10)
		users.AppendBytes(text)
	}
	for i := range 3 * pickupNumbers {
		text = strconv.AppendInt(append(text[:0], byte('A'+i/pickupNumbers)), int64(1001+i%pickupNumbers), 10)
		pickups.AppendBytes(text)
	}
	for release := range 12 {
		versions.AppendBytes([]byte("5." + strconv.Itoa(10+release) + ".0"))
	}
	return [orderColumns]*vector.Vector{
		userID:        users,
		pickupCode:    pickups,
		appVersion:    versions,
		city:          words("harbor", "riverside", "oldtown", "hillcrest"),
		platform:      words("ios", "android", "web", "kiosk"),
		paymentMethod: words("wallet", "credit_card", "debit_card", "gift_card"),
		status:        words("completed", "cancelled", "refunded"),
	}
})

func orders(first, last int64, progress func(float64)) (*table.Table, error) {
	ids := firstIDs()
	builder := table.NewBuilder(ordersSchema, int(ids[last-FirstOrderDay+1]-ids[first-FirstOrderDay]))
	maker := dayMaker{batch: vector.NewBatch(orderColumns)}
	for day := first; day <= last; day++ {
		maker.fill(day)
		if err := builder.Append(maker.batch); err != nil {
			return nil, err
		}
		progress(float64(day-first+1) / float64(last-first+1))
	}
	return builder.Table(), nil
}

// dayMaker makes a day's orders from that day's own seed.
type dayMaker struct {
	batch   []*vector.Vector
	seconds []int32
	draw    random
}

func (m *dayMaker) fill(day int64) {
	d := int(day - FirstOrderDay)
	ids := firstIDs()
	n := int(ids[d+1] - ids[d])
	for c, dict := range dictionaries() {
		if dict != nil {
			m.batch[c].ResetCoded(dict, n)
		} else {
			m.batch[c].Reset(ordersSchema[c].Type, n)
		}
	}
	m.draw = seeded(ordersSeed + 1 + d)
	m.seconds = kernels.Sized(m.seconds, n)
	arrivals(m.seconds, &m.draw)
	m.fillTimes(day, ids[d])
	m.fillCustomers(d / releaseDays)
	m.fillAmounts()
}

func (m *dayMaker) fillTimes(day, firstID int64) {
	b := m.batch
	for i, s := range m.seconds {
		local, outcome := (day*86400+int64(s))*second, m.draw.pick(statusOdds)
		wait := int64(30+m.draw.below(settleSeconds[outcome]))*second + int64(m.draw.below(second))
		b[orderID].Ints[i] = firstID + int64(i)
		b[dt].Ints[i] = day
		b[status].Codes[i] = uint32(outcome)
		b[createdLocal].Ints[i] = local
		b[createdUTC].Ints[i] = local - utcOffset
		b[updatedAt].Ints[i] = local - utcOffset + wait
	}
}

// fillCustomers draws a customer's habits from the customer's own seed, so they hold from day to day.
func (m *dayMaker) fillCustomers(release int) {
	b := m.batch
	var served [4][storesInCity]int
	for i := range m.seconds {
		user := m.draw.skewed(customers)
		habit := seeded(user)
		town := habit.pick(cityOdds)
		store := habit.skewed(storesInCity)
		device := habit.pick(platformOdds)
		payment, lag := habit.pick(paymentOdds), habit.pick(lagOdds)
		if m.draw.below(5) == 0 {
			store, payment = m.draw.below(storesInCity), m.draw.pick(paymentOdds)
		}
		b[userID].Codes[i] = uint32(user)
		b[city].Codes[i] = uint32(town)
		b[storeID].Ints[i] = int64(100*(town+1) + store + 1)
		b[platform].Codes[i] = uint32(device)
		b[paymentMethod].Codes[i] = uint32(payment)
		b[appVersion].Codes[i] = uint32(release + 3 - lag)
		b[pickupCode].Codes[i] = uint32(pickupLetter[device]*pickupNumbers + served[town][store]%pickupNumbers)
		served[town][store]++
	}
}

func (m *dayMaker) fillAmounts() {
	b := m.batch
	for i := range m.seconds {
		count, gross := m.draw.pick(itemOdds), int64(0)
		for range count {
			gross += prices[m.draw.pick(priceOdds)]
		}
		off := coupons[m.draw.pick(couponOdds)]
		b[items].Ints[i] = int64(count)
		b[grossAmount].Ints[i] = gross
		b[discount].Ints[i] = off
		b[netAmount].Ints[i] = gross - off
	}
}
