package indexes

import "github.com/scanlab/scanlab/core/engine/phrase"

// Preset is a query and some indexes that show one rule.
type Preset struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Helps says whether it shows an index at work, or one that is not used.
	Helps   bool     `json:"helps"`
	Indexes []string `json:"indexes"`
	SQL     string   `json:"sql"`
}

func helps(name, title, sql string, indexes ...string) Preset {
	return Preset{Name: name, Title: title, Helps: true, Indexes: indexes, SQL: sql}
}

func unused(name, title, sql string, indexes ...string) Preset {
	return Preset{Name: name, Title: title, Indexes: indexes, SQL: sql}
}

// presets lists the rules. The widget opens on the first.
func presets() []Preset {
	const (
		sum        = "SELECT sum(net_amount) FROM t WHERE "
		user       = "user_id = 'U1183914'"
		userOrders = "SELECT order_id, dt, net_amount FROM t WHERE " + user
		firstFive  = "SELECT user_id, order_id, net_amount FROM t ORDER BY user_id, order_id LIMIT 5"
		hour       = "date_trunc('hour', created_at_local) = TIMESTAMP '2026-09-10 08:00:00'"
		day        = "DATE '2026-09-10'"
		byStore    = "store_id, dt, pickup_code"
	)
	return []Preset{
		helps("lookup", phrase.T("Back to the table"), userOrders, "user_id"),
		helps("key", phrase.T("Primary key"), "SELECT * FROM t WHERE order_id = 4130000", "user_id"),
		helps("covering", phrase.T("Covering index"), userOrders, "user_id", "user_id, dt, net_amount"),
		helps("prefix", phrase.T("Leftmost prefix"), sum+"store_id = 201 AND dt = "+day, byStore),
		helps("range", phrase.T("A range ends the prefix"), sum+"store_id = 201 AND dt >= "+day+" AND pickup_code = 'A1024'", byStore),
		helps("pushdown", phrase.T("Condition pushdown"), sum+"store_id = 201 AND pickup_code = 'A1024'", byStore),
		helps("skip", phrase.T("Skip scan"), "SELECT count(*) FROM t WHERE "+user, "city, user_id"),
		helps("merge", phrase.T("Merging two indexes"), sum+user+" OR net_amount > 26", "user_id", "net_amount"),
		helps("order", phrase.T("The first five in order"), firstFive, "user_id"),
		unused("function", phrase.T("A function on the column"), sum+hour, "created_at_local"),
		unused("wildcard", phrase.T("A leading wildcard"), sum+"user_id LIKE '%83914'", "user_id"),
		unused("cast", phrase.T("Text as a number"), sum+"CAST(card_no AS BIGINT) = 1183914", "card_no"),
		unused("first", phrase.T("No first column"), sum+"dt = "+day+" AND pickup_code = 'A1024'", byStore),
		unused("or", phrase.T("OR across columns"), sum+user+" OR net_amount > 26", "user_id"),
		unused("share", phrase.T("A large share"), sum+"user_id < 'U1134000'", "user_id"),
	}
}
