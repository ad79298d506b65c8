package builtin

import (
	"math/bits"
	"slices"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/sqlerr"
)

func init() {
	bitOperator("&", "$1 & $2", func(x, y uint64) uint64 { return x & y })
	bitOperator("|", "$1 | $2", func(x, y uint64) uint64 { return x | y })
	bitOperator("^", "xor($1, $2)", func(x, y uint64) uint64 { return x ^ y })
	bitOperator("<<", "", func(x, y uint64) uint64 { return x << y })
	bitOperator(">>", "$1 >> $2", func(x, y uint64) uint64 { return x >> y })
	define("~", 1, 1, func(b *builder) plan.Expr {
		return b.scalar(spec{result: value.BigUnsigned, form: "~$1", kernel: func(args []value.Value) (value.Value, error) {
			return value.OfInt(^args[0].Int), nil
		}}, b.take(asBits)...)
	})
	simple("bit_count", value.BigInt, "CAST(bit_count(CAST($1 AS HUGEINT)) AS BIGINT)", func(args []value.Value) (value.Value, error) {
		return value.OfInt(int64(bits.OnesCount64(uint64(args[0].Int)))), nil
	}, asBits)
}

func isByteString(e plan.Expr) bool { return e.Type().Kind == value.Binary && !isHexLiteral(e) }

// asBits reads an argument as the 64 bits of an integer.
func asBits(b *builder, e plan.Expr) plan.Expr {
	if isByteString(e) {
		return b.fail(sqlerr.Unsupported("%s on a binary string; CAST it to UNSIGNED", b.name))
	}
	if t := e.Type(); t.Kind == value.Decimal && !t.Unsigned {
		e = b.castInteger(e, false)
	}
	return b.castInteger(e, true)
}

func bitOperator(name, sql string, operate func(x, y uint64) uint64) {
	define(name, 2, 2, func(b *builder) plan.Expr {
		shifts := name == "<<" || name == ">>"
		if !shifts && all(b.args, isKind(value.Binary)) && slices.ContainsFunc(b.args, isByteString) {
			return b.bytewise(operate)
		}
		return b.scalar(spec{result: value.BigUnsigned, form: sql, kernel: func(args []value.Value) (value.Value, error) {
			return value.OfInt(int64(operate(uint64(args[0].Int), uint64(args[1].Int)))), nil
		}}, b.take(asBits)...)
	})
}

func (b *builder) bytewise(operate func(x, y uint64) uint64) plan.Expr {
	result := value.Type{Kind: value.Binary, Length: greatestOf(b.args, value.Type.TextLength)}
	return b.scalar(spec{result: result, kernel: func(args []value.Value) (value.Value, error) {
		x, y := []byte(args[0].Text), args[1].Text
		if len(x) != len(y) {
			return value.NullValue, sqlerr.New(sqlerr.BitOperandSizes, "Binary operands of bitwise operators must be of equal length")
		}
		for i := range x {
			x[i] = byte(operate(uint64(x[i]), uint64(y[i])))
		}
		return value.OfText(string(x)), nil
	}}, b.args...)
}
