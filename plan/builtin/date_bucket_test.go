package builtin_test

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	_ "github.com/duckdb/duckdb-go/v2"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/calendar"
	"bourse/plan/ducksql"
	"bourse/plan/value"
)

// bucketBySearch finds the last start that is not after wall, by halving the range of its number.
func bucketBySearch(origin time.Time, width calendar.Interval, wall int64) int64 {
	start := func(n int64) int64 { return origin.AddDate(0, int(n*width.Months), 0).UnixMicro() + n*width.Micros }
	high := width.MostSteps() + 1
	low := -high
	for high-low > 1 {
		if middle := low + (high-low)/2; start(middle) <= wall {
			low = middle
		} else {
			high = middle
		}
	}
	return max(start(low), calendar.Earliest)
}

func TestBucketsInGoAndInDuckDBAgreeWithASearch(t *testing.T) {
	db, err := sql.Open("duckdb", "")
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	random := rand.New(rand.NewPCG(1, 2))
	walls := []int64{calendar.Earliest, calendar.Earliest + 40*calendar.Day, calendar.Latest, -1, 0}
	for range 40 {
		walls = append(walls, calendar.Earliest+random.Int64N(calendar.Latest-calendar.Earliest))
	}
	for _, width := range []string{"7us", "500ms", "5m", "7h", "1d", "2w", "1mo", "5mo", "1q", "1y", "7y", "9000y"} {
		for _, origin := range []string{"1970-01-01 00:00:00", "2000-04-01 00:00:00", "2024-01-15 09:30:00"} {
			for _, kind := range []value.Type{value.DateType, value.DateTimeType(6)} {
				t.Run(fmt.Sprint(width, " from ", origin, " of ", kind), func(t *testing.T) { checkBuckets(t, db, width, origin, kind, walls) })
			}
		}
	}
}

func checkBuckets(t *testing.T, db *sql.DB, width, origin string, kind value.Type, walls []int64) {
	constant := func(text string) plan.Expr { return plan.NewLiteral(value.OfText(text), value.LongText) }
	e, err := builtin.Defaults().Call("time_bucket", constant(width), &plan.Column{Typing: plan.Typing{Result: kind}}, constant(origin))
	if err != nil {
		t.Fatal(err)
	}
	call := e.(*plan.Call)
	buckets, _ := calendar.ParseBuckets(width)
	from, _ := time.Parse(time.DateTime, origin)
	held := func(wall int64, as value.Type) value.Value {
		if as.Kind == value.Date {
			wall = calendar.FloorDiv(wall, calendar.Day)
		}
		return value.OfInt(wall)
	}
	var rows []string
	for _, wall := range walls {
		if kind.Kind == value.Date {
			wall -= calendar.TimeOfDay(wall)
		}
		want := held(bucketBySearch(from, buckets.Width, wall), call.Result)
		if got, _, err := builtin.Evaluate(call, func(*plan.Column) value.Value { return held(wall, kind) }); got != want || err != nil {
			t.Fatalf("%v falls in %s, not %s (%v)", calendar.At(wall), value.Format(want, call.Result), value.Format(got, call.Result), err)
		}
		moment := call.Args[1].Type()
		rows = append(rows, fmt.Sprintf("(%s, %s)", ducksql.Literal(held(wall, moment), moment), ducksql.Literal(want, call.Result)))
	}
	if call.Form == "" {
		if buckets.Width.Months == 0 || from.Day() == 1 {
			t.Error("plain buckets have no form")
		}
		return
	}
	var wrong sql.NullString
	query := fmt.Sprintf("SELECT min(moment)::VARCHAR FROM (VALUES %s) t(moment, want) WHERE (%s) IS DISTINCT FROM want",
		strings.Join(rows, ", "), strings.ReplaceAll(call.Form, "$2", "moment"))
	if err := db.QueryRow(query).Scan(&wrong); wrong.Valid || err != nil {
		t.Errorf("%s is wrong for %s (%v)", call.Form, wrong.String, err)
	}
}
