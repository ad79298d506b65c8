package wire

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"unicode/utf8"

	"bourse/plan/value"
	"bourse/sqlerr"
)

// Parameters is what a prepared statement remembers of its parameters between packets.
type Parameters struct {
	Count int
	// types are sent with the first execution, and after that only when they change.
	types []parameterType
	// long holds the values that came ahead of the execution, by position.
	long map[int][]byte
}

type parameterType struct {
	code     FieldType
	unsigned bool
}

// AddLongData adds a piece to a parameter's value.
func (p *Parameters) AddLongData(position int, piece []byte) error {
	if position >= p.Count {
		return sqlerr.New(sqlerr.WrongArguments, "The statement has no parameter %d", position+1)
	}
	if p.long == nil {
		p.long = map[int][]byte{}
	}
	p.long[position] = append(p.long[position], piece...)
	return nil
}

// DropLongData forgets what AddLongData was given.
func (p *Parameters) DropLongData() { p.long = nil }

// Read reads the values at the end of COM_STMT_EXECUTE.
func (p *Parameters) Read(r *Reader, charset Charset) ([]value.Typed, error) {
	if p.Count == 0 {
		return nil, r.Err()
	}
	nulls := r.Bytes(uint64(p.Count+7) / 8)
	if r.Uint(1) != 0 {
		p.types = make([]parameterType, p.Count)
		for i := range p.types {
			p.types[i] = parameterType{code: FieldType(r.Uint(1)), unsigned: r.Uint(1)&0x80 != 0}
		}
	}
	if r.Err() != nil || p.types == nil {
		return nil, sqlerr.New(sqlerr.WrongArguments, "The types of the statement's parameters were not sent")
	}
	values := make([]value.Typed, p.Count)
	for i, t := range p.types {
		var err error
		if long, ok := p.long[i]; ok {
			values[i] = stringParameter(long, t.code, charset)
		} else if nulls[i/8]&(1<<(i%8)) != 0 {
			values[i] = nullParameter
		} else if values[i], err = readParameter(r, t, charset); err != nil {
			return nil, err
		}
	}
	return values, r.Err()
}

var nullParameter = value.Typed{Value: value.NullValue, Type: value.NullType}

func readParameter(r *Reader, t parameterType, charset Charset) (value.Typed, error) {
	switch t.code {
	case TypeNull:
		return nullParameter, nil
	case TypeTiny, TypeShort, TypeYear, TypeLong, TypeInt24, TypeLongLong:
		return readInt(r, t), nil
	case TypeFloat:
		return floatParameter(float64(math.Float32frombits(uint32(r.Uint(4)))))
	case TypeDouble:
		return floatParameter(math.Float64frombits(r.Uint(8)))
	case TypeDecimal, TypeOldDecimal:
		return decimalParameter(string(r.Counted()))
	case TypeDate, TypeDateTime, TypeTimestamp:
		return dateParameter(NewReader(r.Counted()), t.code), nil
	case TypeTime:
		return timeParameter(NewReader(r.Counted())), nil
	case TypeVarChar, TypeVarString, TypeString, TypeEnum, TypeSet, TypeJSON,
		TypeBit, TypeTinyBlob, TypeMediumBlob, TypeLongBlob, TypeBlob:
		return stringParameter(r.Counted(), t.code, charset), nil
	default:
		return value.Typed{}, sqlerr.Unsupported("parameters of the protocol's type %d", t.code)
	}
}

func readInt(r *Reader, t parameterType) value.Typed {
	size := t.code.intSize()
	n := int64(r.Uint(size))
	if !t.unsigned {
		spare := 64 - 8*size
		return value.Typed{Value: value.OfInt(n << spare >> spare), Type: value.BigInt}
	}
	return value.Typed{Value: value.OfInt(n), Type: value.BigUnsigned}
}

func floatParameter(f float64) (value.Typed, error) {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return value.Typed{}, sqlerr.New(sqlerr.OutOfRange, "A parameter is %v, which a DOUBLE cannot hold", f)
	}
	return value.Typed{Value: value.OfFloat(f), Type: value.DoubleType}, nil
}

// decimalParameter spells the number so that it is read as a DECIMAL: with a point and no exponent.
func decimalParameter(text string) (value.Typed, error) {
	const longest, longestExponent = 200, len("-999")
	_, exponent, hasExponent := strings.Cut(strings.ToLower(text), "e")
	if len(text) > longest || len(exponent) > longestExponent {
		return value.Typed{}, sqlerr.New(sqlerr.OutOfRange, "The parameter %.80s does not fit a DECIMAL", text)
	}
	if hasExponent {
		exact, ok := new(big.Rat).SetString(strings.TrimSpace(text))
		if _, loss := value.ParseDouble(text); !ok || loss == value.Truncated || loss == value.Invalid { // Rat also reads 0x1e and 1_0e1.
			return value.Typed{}, sqlerr.New(sqlerr.Syntax, "'%.64s' is not a number", text)
		}
		digits, _ := exact.FloatPrec()
		text = exact.FloatString(digits)
	}
	if !strings.Contains(text, ".") {
		text += "."
	}
	return value.ParseNumber(text)
}

// stringParameter returns bytes for a blob, and for a string that is no text: drivers send both as strings.
func stringParameter(data []byte, code FieldType, charset Charset) value.Typed {
	if blob := code == TypeBit || code >= TypeTinyBlob && code <= TypeBlob; !blob {
		if text := charset.Decode(data); utf8.ValidString(text) {
			return textParameter(text)
		}
	}
	return value.Typed{Value: value.OfText(string(data)), Type: value.Type{Kind: value.Binary, Length: int64(len(data))}}
}

func textParameter(text string) value.Typed {
	return value.Typed{Value: value.OfText(text), Type: value.VarChar(int64(utf8.RuneCountInString(text)))}
}

// dateParameter reads fields that may stop early, where the rest are zero.
func dateParameter(r *Reader, code FieldType) value.Typed {
	text := fmt.Sprintf("%04d-%02d-%02d", r.Uint(2), r.Uint(1), r.Uint(1))
	if code == TypeDate {
		return temporalParameter(text, value.DateType)
	}
	clock, scale := readClock(r, 0)
	return temporalParameter(text+" "+clock, value.DateTimeType(scale))
}

func timeParameter(r *Reader) value.Typed {
	sign := ""
	if r.Uint(1) != 0 {
		sign = "-"
	}
	clock, scale := readClock(r, r.Uint(4))
	return temporalParameter(sign+clock, value.Type{Kind: value.Time, Scale: scale})
}

func readClock(r *Reader, days uint64) (text string, scale int) {
	text = fmt.Sprintf("%02d:%02d:%02d", days*24+r.Uint(1), r.Uint(1), r.Uint(1))
	if micros := r.Uint(4); micros != 0 {
		return fmt.Sprintf("%s.%06d", text, micros), 6
	}
	return text, 0
}

// temporalParameter leaves an impossible date as text, for the statement to treat as it would that literal.
func temporalParameter(text string, t value.Type) value.Typed {
	literal := textParameter(text)
	if v, loss := value.Convert(literal.Value, literal.Type, t); loss == value.None {
		return value.Typed{Value: v, Type: t}
	}
	return literal
}
