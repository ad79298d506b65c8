package parsers

import (
	"testing"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hbase/foreign"
	"bourse/testdata/fuzztest"
)

type column struct {
	encoding string
	foreign.Column
	codec foreign.Codec
}

func everyCodec() (all []column) {
	types := []value.Type{
		value.IntType, value.BigInt, value.BigUnsigned, {Kind: value.Int, Size: 1, Length: 1}, value.DecimalType(6, 2), value.DecimalType(38, 10),
		{Kind: value.Float}, value.DoubleType, value.DateType, value.DateTimeType(3), value.DateTimeType(6), {Kind: value.Time}, value.LongText,
		{Kind: value.Text, Layout: value.Fixed, Length: 3, Collation: collation.Bytes}, {Kind: value.Binary, Length: 20},
	}
	for _, encoding := range []string{foreign.Text, foreign.Binary, foreign.Phoenix, "decimal", "unsigned_timestamp", "unsigned_double"} {
		for _, t := range types {
			for _, inKey := range []bool{false, true} {
				c := foreign.Column{Field: storage.Field{Name: "c", Type: t}, InKey: inKey}
				if codec, err := foreign.New(encoding, c); err == nil {
					all = append(all, column{encoding, c, codec})
				}
			}
		}
	}
	return all
}

func FuzzForeignCodecs(f *testing.F) {
	columns := everyCodec()
	seeds := []string{"\xc2\x02\x18\x2e", "\x3e\x64\x66", "\x00\x00\x00\x02\x04\xd2", "\x80\x00\x01\x8b\xcf\xe5\x68\x00", "\x80\x00\x01\x8b\xcf\xe5\x68\x00\x00\x00\x03\xe8", "-12.5", "2024-02-29"}
	fuzztest.Text(f, seeds, func(t *testing.T, data string) {
		for _, c := range columns {
			v, err := c.codec.Decode([]byte(data))
			if err != nil || v.Null {
				continue
			}
			written, err := c.codec.Append(nil, v)
			if err != nil {
				continue
			}
			if again, err := c.codec.Decode(written); (err != nil || value.Compare(again, v, c.Type) != 0) && len(written) > 0 {
				t.Errorf("%s %s: %q is %s, which is written %q and reads back as %+v: %v", c.encoding, c.Type, data, value.Format(v, c.Type), written, again, err)
			}
		}
	})
}
