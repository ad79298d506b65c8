package main

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// byteSize is a flag such as 4GB or 512MiB.
type byteSize int64

var byteUnits = map[string]float64{"MB": 1e6, "GB": 1e9, "TB": 1e12, "MIB": 1 << 20, "GIB": 1 << 30, "TIB": 1 << 40}

func (b *byteSize) Set(text string) error {
	// Below this, the engine cannot hold the blocks that one scan needs.
	const least = 64e6
	unit := strings.TrimLeft(text, "0123456789. ")
	count, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(text, unit)), 64)
	bytes := count * byteUnits[strings.ToUpper(unit)]
	if err != nil || bytes < least || bytes >= math.MaxInt64 {
		return errors.New("give 64MB or more, in MB, GB, TB, MiB, GiB or TiB")
	}
	*b = byteSize(bytes)
	return nil
}

func (b *byteSize) String() string { return strconv.FormatInt(int64(*b), 10) }

func (*byteSize) Type() string { return "size" }
