package indexlab

import "github.com/scanlab/scanlab/core/engine/phrase"

// IndexLab is what there is to work with.
type IndexLab struct {
	Columns []string      `json:"columns"`
	Presets []IndexPreset `json:"presets"`
}

// IndexPreset is a query and some indexes that show one rule.
type IndexPreset struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Helps says whether it shows an index at work, or one that is not used.
	Helps   bool     `json:"helps"`
	Indexes []string `json:"indexes"`
	SQL     string   `json:"sql"`
}

// Presets lists the rules. The first is the one to open on.
func Presets() []IndexPreset {
	const (
		sum     = "SELECT sum(net_amount) FROM t WHERE "
		user    = "user_id = 'U1183914'"
		first   = "SELECT user_id, order_id, net_amount FROM t ORDER BY user_id, order_id LIMIT 5"
		byStore = "store_id, dt, pickup_code"
		day     = "DATE '2026-09-10'"
	)
	return []IndexPreset{
		{"lookup", phrase.T("Back to the table"), true, []string{"user_id"}, "SELECT order_id, dt, net_amount FROM t WHERE " + user},
		{"key", phrase.T("Primary key"), true, []string{"user_id"}, "SELECT * FROM t WHERE order_id = 4130000"},
		{"covering", phrase.T("Covering index"), true, []string{"user_id", "user_id, dt, net_amount"}, "SELECT order_id, dt, net_amount FROM t WHERE " + user},
		{"prefix", phrase.T("Leftmost prefix"), true, []string{byStore}, sum + "store_id = 201 AND dt = " + day},
		{"range", phrase.T("A range ends the prefix"), true, []string{byStore}, sum + "store_id = 201 AND dt >= " + day + " AND pickup_code = 'A1024'"},
		{"pushdown", phrase.T("Condition pushdown"), true, []string{byStore}, sum + "store_id = 201 AND pickup_code = 'A1024'"},
		{"skip", phrase.T("Skip scan"), true, []string{"city, user_id"}, "SELECT count(*) FROM t WHERE " + user},
		{"merge", phrase.T("Merging two indexes"), true, []string{"user_id", "net_amount"}, sum + user + " OR net_amount > 26"},
		{"order", phrase.T("The first five in order"), true, []string{"user_id"}, first},
		{"function", phrase.T("A function on the column"), false, []string{"created_at_local"}, sum + "date_trunc('hour', created_at_local) = TIMESTAMP '2026-09-10 08:00:00'"},
		{"wildcard", phrase.T("A leading wildcard"), false, []string{"user_id"}, sum + "user_id LIKE '%83914'"},
		{"cast", phrase.T("Text as a number"), false, []string{"card_no"}, sum + "CAST(card_no AS BIGINT) = 1183914"},
		{"first", phrase.T("No first column"), false, []string{byStore}, sum + "dt = " + day + " AND pickup_code = 'A1024'"},
		{"or", phrase.T("OR across columns"), false, []string{"user_id"}, sum + user + " OR net_amount > 26"},
		{"share", phrase.T("A large share"), false, []string{"user_id"}, sum + "user_id < 'U1134000'"},
	}
}
