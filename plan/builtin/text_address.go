package builtin

import (
	"encoding/binary"
	"math"
	"strings"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"bourse/plan"
	"bourse/plan/texts"
	"bourse/plan/value"
)

func init() {
	defineIdentifier("inet_aton", value.BigUnsigned, asEncoded, func(v value.Value) (value.Value, bool) {
		number, valid := texts.AddressNumber(v.Text)
		return value.OfInt(number), valid
	})
	simple("inet_ntoa", value.VarChar(31), "", func(args []value.Value) (value.Value, error) {
		text, _ := texts.AddressText(string(binary.BigEndian.AppendUint32(nil, uint32(args[0].Int))))
		return textOrNull(text, uint64(args[0].Int) <= math.MaxUint32)
	}, asInt)
	defineIdentifier("inet6_aton", bytesType(16), asEncoded, func(v value.Value) (value.Value, bool) {
		address, valid := texts.AddressBytes(v.Text)
		return value.OfText(address), valid
	})
	defineIdentifier("inet6_ntoa", value.VarChar(39), asAddressBytes, func(v value.Value) (value.Value, bool) {
		text, valid := texts.AddressText(v.Text)
		return value.OfText(text), valid
	})
	defineTextTest("is_ipv4", asEncoded, isAddressOf(4))
	defineTextTest("is_ipv6", asEncoded, isAddressOf(16))
	defineTextTest("is_ipv4_compat", asAddressBytes, texts.IsCompatibleAddress)
	defineTextTest("is_ipv4_mapped", asAddressBytes, texts.IsMappedAddress)
	defineTextTest("is_uuid", asEncoded, func(text string) bool {
		_, valid := parseUUID(text)
		return valid
	})
	define("uuid", 0, 0, func(b *builder) plan.Expr {
		return b.scalar(spec{result: value.VarChar(36), varies: plan.ByRow, kernel: func([]value.Value) (value.Value, error) {
			id, err := uuid.NewUUID()
			return value.OfText(id.String()), err
		}})
	})
	lastShortUUID.Store(1<<56 | time.Now().Unix()<<24)
	define("uuid_short", 0, 0, func(b *builder) plan.Expr {
		return b.scalar(spec{result: value.BigUnsigned, varies: plan.ByRow, kernel: givesInt(func([]value.Value) int64 { return lastShortUUID.Add(1) })})
	})
	defineUUIDChange("uuid_to_bin", bytesType(16), uuidToBytes)
	defineUUIDChange("bin_to_uuid", value.VarChar(36), uuidOfBytes)
}

// lastShortUUID is a server id of 1, the second at which the server started, and a counter.
var lastShortUUID atomic.Int64

// asAddressBytes reads anything but a binary string as an empty one, which is no address.
func asAddressBytes(b *builder, e plan.Expr) plan.Expr {
	if e.Type().Kind == value.Binary {
		return e
	}
	return b.call("left", e, plan.Integer(0))
}

func isAddressOf(size int) func(string) bool {
	return func(text string) bool {
		address, valid := texts.AddressBytes(text)
		return valid && len(address) == size
	}
}

func defineIdentifier(name string, result value.Type, as parameter, read func(value.Value) (value.Value, bool)) {
	define(name, 1, 1, func(b *builder) plan.Expr {
		return b.scalar(spec{result: result, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
			if v, valid := read(args[0]); valid {
				return v, nil
			}
			return b.wrongValue(args[0].Text)
		}}, b.take(as)...)
	})
}

func defineTextTest(name string, as parameter, holds func(string) bool) {
	simple(name, value.BoolType, "", func(args []value.Value) (value.Value, error) { return value.OfBool(holds(args[0].Text)), nil }, as)
}

func defineUUIDChange(name string, result value.Type, change func(text string, timeFirst bool) (string, bool)) {
	define(name, 1, 2, func(b *builder) plan.Expr {
		return b.scalar(spec{result: result, nulls: seesNull, kernel: func(args []value.Value) (value.Value, error) {
			if args[0].Null {
				return value.NullValue, nil
			}
			changed, valid := change(args[0].Text, len(args) == 2 && isTrue(args[1]))
			if !valid {
				return value.NullValue, b.wrongValueError(args[0].Text)
			}
			return value.OfText(changed), nil
		}}, b.take(asEncoded, asInt)...)
	})
}

// parseUUID takes 32 digits, or 36 characters with dashes, which may be in braces.
func parseUUID(text string) (uuid.UUID, bool) {
	id, err := uuid.Parse(text)
	return id, err == nil && (len(text) <= 36 || strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}"))
}

func uuidToBytes(text string, timeFirst bool) (string, bool) {
	id, valid := parseUUID(text)
	raw := string(id[:])
	if timeFirst {
		raw = raw[6:8] + raw[4:6] + raw[:4] + raw[8:]
	}
	return raw, valid
}

func uuidOfBytes(raw string, timeFirst bool) (string, bool) {
	if len(raw) != len(uuid.Nil) {
		return "", false
	}
	if timeFirst {
		raw = raw[4:8] + raw[2:4] + raw[:2] + raw[8:]
	}
	return uuid.UUID([]byte(raw)).String(), true
}
