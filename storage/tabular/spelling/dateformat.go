package spelling

import (
	"strings"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan/value"
	"bourse/sqlerr"
)

// Epoch names a way to write a moment as one number.
type Epoch string

// The epochs.
const (
	Excel       Epoch = "excel"
	UnixSeconds Epoch = "unix"
	UnixMillis  Epoch = "unix_ms"
	UnixMicros  Epoch = "unix_us"
)

const (
	// excelDaysTo1970 holds from March 1900 on. Before that, spreadsheets disagree on the calendar.
	excelDaysTo1970 = 25569
	firstExcelDay   = 61
)

var microsPerUnit = map[Epoch]int64{Excel: value.MicrosPerDay, UnixSeconds: 1e6, UnixMillis: 1e3, UnixMicros: 1}

// Micros returns the DateTime that a plainly spelled number stands for.
func (e Epoch) Micros(number string) (int64, bool) {
	const scale = 11
	count, loss := value.ParseDecimal(number, value.DecimalType(27, scale))
	exact, _ := value.Rescale(count.Decimal.Mul(decimal128.FromI64(microsPerUnit[e])), scale, 0)
	whole, fit := value.Convert(value.OfDecimal(exact), value.DecimalType(value.MaxPrecision, 0), value.BigInt)
	micros := whole.Int
	if e == Excel {
		if micros < firstExcelDay*value.MicrosPerDay {
			return 0, false
		}
		micros = value.RoundMicros(micros-excelDaysTo1970*value.MicrosPerDay, 3) // A spreadsheet knows no finer time.
	}
	days, _ := value.SplitDay(micros)
	return micros, max(loss, fit) <= value.Rounded && days >= value.MinDate && days <= value.MaxDate
}

var specifiers = strings.NewReplacer(
	"%d", "d", "%e", "d", "%D", "d", "%m", "m", "%c", "m", "%b", "m", "%M", "m", "%Y", "y", "%y", "y")

// SetDateFormat takes an epoch's name, or anything that shows the order: dmy, MM/DD/YYYY or %d.%m.%Y.
func (s *Style) SetDateFormat(format string) error {
	if epoch := Epoch(strings.ToLower(format)); microsPerUnit[epoch] != 0 {
		s.Epoch = epoch
		return nil
	}
	letters := ""
	for _, c := range strings.ToLower(specifiers.Replace(format)) {
		if strings.ContainsRune("dmy", c) && !strings.ContainsRune(letters, c) {
			letters += string(c)
		}
	}
	if s.Order = map[string]Order{"dmy": DayFirst, "mdy": MonthFirst, "ymd": YearFirst}[letters]; s.Order == 0 {
		return sqlerr.New(sqlerr.WrongArguments, "date_format must be 'dmy', 'mdy', 'ymd', a pattern such as "+
			"'%%d/%%m/%%Y', 'excel', 'unix', 'unix_ms' or 'unix_us', not '%.40s'", format)
	}
	return nil
}
