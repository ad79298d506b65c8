package udf

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
)

const stockIndex = "stock_index"

var (
	nameType, secondType, moneyType = value.VarChar(8), value.DateTimeType(0), value.DecimalType(12, 2)

	twoTickers = table("", gridOf("ticker,ts,price",
		"A,2024-01-31 09:30:00,10", "B,2024-01-31 09:30:20,30", "a,2024-01-31 09:31:00,12", "a,2024-01-31 09:31:00,11",
		"Z,2024-01-31 09:32:10,", "B,2024-02-01 09:34:01,38"), nameType, secondType, moneyType)
	twoMembers = table("", gridOf("ticker,shares", "A,3", "B,1"), nameType, value.IntType)
)

func wantGrid(t *testing.T, got, want grid) {
	t.Helper()
	if got.String() != want.String() {
		t.Errorf("got\n%v\nwant\n%v", got, want)
	}
}

func TestIndexFixtureMatchesToTheLastDigit(t *testing.T) {
	expected := sharedGrid(t, "finance/index/expected.csv")
	for _, row := range expected[1:] {
		row[1] += "00000000"
	}
	for _, priceType := range []value.Type{moneyType, value.DoubleType, value.LongText} {
		tables := []argument{
			table("", sharedGrid(t, "finance/index/ticks.csv"), nameType, secondType, priceType, value.BigInt),
			table("", sharedGrid(t, "finance/index/constituents.csv"), nameType, value.BigInt, secondType, secondType),
			table("actions", sharedGrid(t, "finance/index/actions.csv"), nameType, secondType, nameType, priceType),
		}
		for method, columns := range map[string][]string{
			"cap": {"ts", "cap_weighted", "cap_divisor", "cap_total_return"}, "price": {"ts", "price_weighted", "price_divisor"},
			"equal": {"ts", "equal_weighted"}, "sum": {"ts", "weighted_sum"},
		} {
			got := call(t, stockIndex, "method='"+method+"'", tables...)
			wantGrid(t, got.only(got[0][:len(columns)]...)[1:], expected.only(columns...)[1:])
		}
	}
}

func isoDate(t *testing.T, layout, text string) string {
	t.Helper()
	day, err := time.Parse(layout, text)
	if err != nil {
		t.Fatal(err)
	}
	return day.Format(time.DateOnly)
}

func TestDowMembersGiveThePublishedIndex(t *testing.T) {
	const divisor = 0.132129493
	ticks, members := gridOf("ticker,ts,price"), gridOf("ticker,shares")
	for _, row := range sharedGrid(t, "data/market/dow30_weekly_2011q1.csv").only("stock", "date", "close")[1:] {
		ticks = append(ticks, []string{row[0], isoDate(t, "1/2/2006", row[1]), strings.TrimPrefix(row[2], "$")})
		if row[1] == "1/7/2011" {
			members = append(members, []string{row[0], fmt.Sprint(1 / divisor)})
		}
	}
	published := map[string]float64{}
	for _, row := range sharedGrid(t, "data/market/investing_djia.csv")[1:] {
		published[isoDate(t, "Jan 02, 2006", row[0])] = number(t, strings.ReplaceAll(row[1], ",", ""))
	}
	tables := []argument{table("", ticks, nameType, value.DateType, moneyType), table("", members)}
	summed := call(t, stockIndex, "method='sum'", tables...)
	for _, got := range []grid{summed, call(t, stockIndex, "method='price' base="+summed[1][1], tables...)} {
		if len(got) != 13 {
			t.Fatalf("got\n%v", got)
		}
		for _, row := range got[1:] {
			want, tolerance := published[row[0]], 0.8
			// On the 14th the file lacks AA, whose price carries forward.
			if known, ok := map[string]float64{"2011-01-14": 11790.78, "2011-03-25": 12220.59}[row[0]]; ok {
				want, tolerance = known, 0.005
			}
			if math.Abs(number(t, row[1])-want) > tolerance {
				t.Errorf("%s: got %s, want %v", row[0], row[1], want)
			}
		}
	}
}

// The members are worth 60, 66 and then 74.
func TestIndexByHand(t *testing.T) {
	wantGrid(t, call(t, stockIndex, "base=120", twoTickers, twoMembers), gridOf("ts,value,divisor,total_return",
		"2024-01-31 09:30:20,120.0000000000,0.5000000000,120.0000000000",
		"2024-01-31 09:31:00,132.0000000000,0.5000000000,132.0000000000",
		"2024-02-01 09:34:01,148.0000000000,0.5000000000,148.0000000000"))
	for every, want := range map[string]grid{
		"1m":    gridOf("2024-01-31 09:31:00,66.0000000000,,", "2024-02-01 09:35:00,74.0000000000,,"),
		"1mo":   gridOf("2024-02-01 00:00:00,66.0000000000,,", "2024-03-01 00:00:00,74.0000000000,,"),
		"1w":    gridOf("2024-02-05 00:00:00,74.0000000000,,"),
		"500ms": gridOf("2024-01-31 09:30:20.0,60.0000000000,,", "2024-01-31 09:31:00.0,66.0000000000,,", "2024-02-01 09:34:01.0,74.0000000000,,"),
	} {
		wantGrid(t, call(t, stockIndex, "method='sum' every='"+every+"'", twoTickers, twoMembers)[1:], want)
	}
}

func TestTickersMatchByTheirCollation(t *testing.T) {
	exact := value.Type{Kind: value.Text, Length: 8, Collation: collation.Bin}
	got := call(t, stockIndex, "method='price'", twoTickers, table("", gridOf("ticker", "A", "B"), exact))
	wantGrid(t, got.only("value")[1:], gridOf("1000.0000000000", "1200.0000000000"))
}

func TestLongIndexComesInSeveralBatches(t *testing.T) {
	ticks := gridOf("ticker,ts,price")
	for day := range 9000 {
		ticks = append(ticks, []string{"7", time.Unix(int64(day)*86400, 0).UTC().Format(time.DateOnly), fmt.Sprint(day)})
	}
	want := slices.Clone(ticks[1:])
	slices.Reverse(ticks[1:])
	got := call(t, stockIndex, "method='sum'", table("", ticks, value.IntType, value.DateType), table("", gridOf("ticker,shares", "7,1")))
	for i, row := range want {
		if got[i+1][0] != row[1] || got[i+1][1] != row[2]+".0000000000" {
			t.Fatalf("row %d is %v", i, got[i+1])
		}
	}
}

// Each index has one member, so it is that member's price times its shares. The ticks fill several blocks.
func TestManyIndicesKeepTheirTicksApart(t *testing.T) {
	const tickers, indices = 3, 7
	ticks, members, want := gridOf("ticker,ts,price"), gridOf("index_name,ticker,shares"), map[string]string{}
	for x := range indices {
		members = append(members, []string{fmt.Sprint(x), fmt.Sprint(x % tickers), fmt.Sprint(x + 1)})
	}
	for i := range blockTicks {
		ts := time.Unix(int64(i), 0).UTC().Format(time.DateTime)
		ticks = append(ticks, []string{fmt.Sprint(i % tickers), ts, fmt.Sprint(i)})
		for x := i % tickers; x < indices; x += tickers {
			want[fmt.Sprint(x, " ", ts)] = fmt.Sprint(i*(x+1), ".0000000000")
		}
	}
	got := call(t, stockIndex, "method='sum'", table("", ticks, nameType, secondType, moneyType), table("", members, nameType, nameType))[1:]
	if len(got) != len(want) {
		t.Fatalf("got %d rows, want %d", len(got), len(want))
	}
	for _, row := range got {
		if key := row[0] + " " + row[1]; row[2] != want[key] {
			t.Fatalf("got %v, want %s", row, want[key])
		}
	}
}

func TestBadIndexInputIsNamed(t *testing.T) {
	refused := func(message, written string, tables ...argument) {
		t.Helper()
		wantRefusal(t, sqlerr.WrongArguments, message, stockIndex, written, tables...)
	}
	members := func(lines ...string) argument { return table("", gridOf(lines...)) }
	refused("members is missing", "", twoTickers)
	refused("members must be a table", "'members'", twoTickers)
	refused("every must be a length of time", "every='0m'", twoTickers, twoMembers)
	refused("every puts a row after the year 9999", "every='9000y'", twoTickers, twoMembers)
	refused("base must be a number", "base=0", twoTickers, twoMembers)
	refused("method must be one of", "method=NULL", twoTickers, twoMembers)
	refused("ticks needs a column ts", "", twoMembers, twoMembers)
	refused("column ts of ticks must hold dates or times", "", table("", gridOf("ticker,ts,price"), nameType, value.BigInt), twoMembers)
	refused("members needs a column shares", "", twoTickers, members("ticker", "A"))
	refused("row 2 of members: shares must be a number from 0 up", "", twoTickers, members("ticker,shares", "A,1", "B,-1"))
	refused("ticker 'A' has two memberships that overlap", "", twoTickers, members("ticker,shares", "A,1", "a,1"))
	refused("at 2024-01-31 09:32:10, ticker 'Z' has a NULL price", "", twoTickers, members("ticker,shares", "Z,1"))
	refused("ticker 'N' joins without an earlier price", "", twoTickers, members("ticker,shares,valid_from", "A,1,", "N,1,2024-02-01"))
	for action, message := range map[string]string{
		"A,2024-02-01,merger,1": "row 1 of actions: kind must be one of", "A,2024-02-01,split,0": "must be above 0", "A,,split,2": "ex_ts must not be NULL",
	} {
		refused(message, "", twoTickers, twoMembers, table("actions", gridOf("ticker,ex_ts,kind,value", action)))
	}
	huge := table("", gridOf("ticker,shares", "A,1e30"), nameType, value.DecimalType(38, 0))
	wantRefusal(t, sqlerr.OutOfRange, "value does not fit", stockIndex, "method='sum'", twoTickers, huge)
}
