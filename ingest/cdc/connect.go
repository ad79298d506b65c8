package cdc

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"bourse/catalog"
	"bourse/ingest/upstream"
	"bourse/plan/value"
)

// connectValue reads one of Debezium's values as its schema says.
func (o *Options) connectValue(field json.RawMessage, schema *connectSchema, column *catalog.Column) (value.Value, error) {
	if schema == nil {
		return o.bareValue(field, column)
	}
	text, quoted := textOf(field), field[0] == '"'
	switch logical := schema.Name[strings.LastIndex(schema.Name, ".")+1:]; {
	case logical == "Decimal" && quoted:
		scale, err := strconv.Atoi(schema.Parameters.Scale.String())
		if err != nil {
			return value.NullValue, upstream.Refuse(text, column, "has no scale in its schema")
		}
		return o.packedDecimal(text, scale, column)
	case logical == "VariableScaleDecimal":
		return o.scaledDecimal(field, column)
	case logical == "Date":
		return days(text, column)
	case logical == "Timestamp" || logical == "MicroTimestamp" || logical == "NanoTimestamp":
		return sinceEpoch(text, unitOf(logical), column)
	case logical == "Time" || logical == "MicroTime" || logical == "NanoTime" || logical == "MicroDuration":
		return sinceMidnight(text, unitOf(logical), column)
	case logical == "IsoDate" || logical == "IsoTime" || logical == "ZonedTime":
		text = strings.TrimSuffix(text, "Z")
	case logical == "Bits":
		return o.bits(text, column)
	case schema.Type == "bytes" && quoted:
		return encodedBytes(text, asBase64, column)
	case column.Type.Kind == value.Binary && o.binary != "":
		return encodedBytes(text, o.binary, column)
	case schema.Type == "int64":
		text = unsigned(text, column)
	}
	return upstream.Read(text, column, o.zone)
}

func unitOf(logical string) int {
	switch {
	case strings.HasPrefix(logical, "Micro"):
		return micros
	case strings.HasPrefix(logical, "Nano"):
		return nanos
	default:
		return millis
	}
}

// bareValue reads a value without a schema, by the options or else by Debezium's default for the column's type.
func (o *Options) bareValue(field json.RawMessage, column *catalog.Column) (value.Value, error) {
	text, quoted, to := textOf(field), field[0] == '"', column.Type
	unit, given := settingFor(o.units, column)
	if !given {
		if unit = micros; to.HasDate() && to.Scale <= millis {
			unit = millis
		}
	}
	switch {
	case quoted && to.Kind == value.Binary:
		return encodedBytes(text, cmp.Or(o.binary, asBase64), column)
	case quoted && to.Kind == value.Bit:
		return o.bits(text, column)
	case quoted && to.IsNumber():
		return o.bareDecimal(text, column)
	case quoted:
	case isObject(field) && to.IsNumber():
		return o.scaledDecimal(field, column)
	case to.Kind == value.Date:
		return days(text, column)
	case !given && fitsCoarserUnit(text, unit, to):
		return value.NullValue, upstream.Refuse(text, column, "could count more than one unit, and the message has no schema: set the option time_unit")
	case to.HasDate():
		return sinceEpoch(text, unit, column)
	case to.Kind == value.Time:
		return sinceMidnight(text, unit, column)
	default:
		text = unsigned(text, column)
	}
	return upstream.Read(text, column, o.zone)
}

// fitsCoarserUnit reports a count that is as good a time in a coarser unit that Debezium sends. Read in the finer one, it
// would silently fall near 1970 or midnight.
func fitsCoarserUnit(text string, unit int, to value.Type) bool {
	const millisPerDay = value.MicrosPerDay / 1000
	var most int64
	switch {
	case to.Kind == value.Time:
		most = millisPerDay
	case to.HasDate() && unit == micros:
		most = (value.MaxDate + 1) * millisPerDay
	case to.HasDate():
		most = value.MaxDate
	}
	count, err := strconv.ParseInt(text, 10, 64)
	return err == nil && count != 0 && -most <= count && count <= most
}

func (o *Options) bareDecimal(text string, column *catalog.Column) (value.Value, error) {
	scale, given := settingFor(o.scales, column)
	switch _, err := base64.StdEncoding.DecodeString(text); {
	case o.decimals == asText || o.decimals == "" && (err != nil || text == ""):
		return upstream.Read(text, column, o.zone)
	case o.decimals == "":
		return value.NullValue, upstream.Refuse(text, column,
			"may be base64, and the message has no schema: set the option decimals to 'base64' or 'string'")
	case !given:
		return value.NullValue, upstream.Refuse(text, column, "has no scale, since the message has no schema: set the option decimal_scale")
	}
	return o.packedDecimal(text, scale, column)
}

// unsigned undoes the overflow of a BIGINT UNSIGNED that was sent as a signed number.
func unsigned(text string, column *catalog.Column) string {
	if !column.Type.IsUint64() {
		return text
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return strconv.FormatUint(uint64(n), 10)
	}
	return text
}

func (o *Options) scaledDecimal(field json.RawMessage, column *catalog.Column) (value.Value, error) {
	var parts struct {
		Scale *int
		Value string
	}
	if json.Unmarshal(field, &parts) != nil || parts.Scale == nil {
		return value.NullValue, upstream.Refuse(string(field), column, "is not a decimal with a scale and a value")
	}
	return o.packedDecimal(parts.Value, *parts.Scale, column)
}

// maxPacked bounds a decimal's bytes and its scale, and so the time that it takes to read.
const maxPacked = 1000

// packedDecimal reads base64 of the unscaled number in big-endian two's complement.
func (o *Options) packedDecimal(text string, scale int, column *catalog.Column) (value.Value, error) {
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil || len(data) == 0 || len(data) > maxPacked || scale > maxPacked || scale < -maxPacked {
		return value.NullValue, upstream.Refuse(text, column, "is not a decimal in base64")
	}
	unscaled := new(big.Int).SetBytes(data)
	if data[0] >= 0x80 {
		unscaled.Sub(unscaled, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
	}
	number, _ := new(big.Rat).SetString(unscaled.String() + "e" + strconv.Itoa(-scale))
	return upstream.Read(number.FloatString(max(scale, 0)), column, o.zone)
}

// bits reads base64 of a BIT column's bytes, the lowest first.
func (o *Options) bits(text string, column *catalog.Column) (value.Value, error) {
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil || len(data) > maxPacked {
		return value.NullValue, upstream.Refuse(text, column, "is not bits in base64")
	}
	if slices.Reverse(data); column.Type.Kind == value.Binary {
		return upstream.Bytes(string(data), column)
	}
	return upstream.Read(new(big.Int).SetBytes(data).String(), column, o.zone)
}

func encodedBytes(text, encoding string, column *catalog.Column) (value.Value, error) {
	decode := base64.StdEncoding.DecodeString
	if encoding == asHex {
		decode = hex.DecodeString
	}
	data, err := decode(text)
	if err != nil {
		return value.NullValue, upstream.Refuse(text, column, "is not "+encoding+": see the option binary")
	}
	return upstream.Bytes(string(data), column)
}

func days(text string, column *catalog.Column) (value.Value, error) {
	count, err := strconv.ParseInt(text, 10, 64)
	if err != nil || count < value.MinDate || count > value.MaxDate {
		return value.NullValue, upstream.Refuse(text, column, "is not a date in days since 1970")
	}
	return value.Store(value.OfInt(count), value.DateType, column.Type, column.Name)
}

func sinceEpoch(text string, unit int, column *catalog.Column) (value.Value, error) {
	moment, ok := toMicros(text, unit)
	if !ok || moment < value.MinDate*value.MicrosPerDay || moment >= (value.MaxDate+1)*value.MicrosPerDay {
		return value.NullValue, refuseCount(text, unit, column)
	}
	return upstream.Moment(moment, column)
}

func sinceMidnight(text string, unit int, column *catalog.Column) (value.Value, error) {
	clock, ok := toMicros(text, unit)
	if !ok || clock < -value.MaxTime || clock > value.MaxTime {
		return value.NullValue, refuseCount(text, unit, column)
	}
	return value.Store(value.OfInt(clock), value.Type{Kind: value.Time, Scale: value.MaxTimeScale}, column.Type, column.Name)
}

func refuseCount(text string, unit int, column *catalog.Column) error {
	name := [...]string{"seconds", "milliseconds", "microseconds", "nanoseconds"}[unit/millis]
	return upstream.Refuse(text, column, "is not a time in "+name+": see the option time_unit")
}

func toMicros(text string, unit int) (int64, bool) {
	count, err := strconv.ParseInt(text, 10, 64)
	if unit == nanos {
		return value.RoundMicros(count, millis) / 1000, err == nil // Rounds the last three digits away.
	}
	factor := int64(math.Pow10(micros - unit))
	return count * factor, err == nil && count*factor/factor == count
}
