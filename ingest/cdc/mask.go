package cdc

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// The orders of a mask's bytes. Qlik's manual says little-endian, yet it also sends 00FFFF for sixteen columns.
const (
	highByteFirst = "big"
	lowByteFirst  = "little"
)

// absentFields returns the fields of row that are null only because Qlik could not read them. text is the row as it was
// written, whose order stands in for missing ordinals.
func (o *Options) absentFields(mask string, row image, text json.RawMessage, ordinals map[string]int) ([]string, error) {
	var nulls []string
	for name, field := range row {
		if isNull(field) {
			nulls = append(nulls, name)
		}
	}
	if mask == "" || nulls == nil {
		return nil, nil
	}
	data, err := hex.DecodeString(strings.Repeat("0", len(mask)%2) + mask)
	if err != nil {
		return nil, fmt.Errorf("columnMask '%.40s' is not hexadecimal", mask)
	}
	if ordinals == nil {
		ordinals = ordinalsOf(text)
	}
	var best []string
	bestFit, tied := -1, false
	for _, order := range []string{highByteFirst, lowByteFirst} {
		bits := new(big.Int).SetBytes(data)
		if slices.Reverse(data); o.maskOrder != "" && o.maskOrder != order {
			continue
		}
		has := func(name string) bool { return ordinals[name] <= 0 || bits.Bit(ordinals[name]-1) == 1 }
		absent := slices.DeleteFunc(slices.Clone(nulls), has)
		if fit := fitOf(row, has, bits.BitLen() <= len(ordinals)); fit > bestFit {
			best, bestFit = absent, fit
		} else if fit == bestFit {
			tied = !slices.Equal(absent, best)
		}
	}
	if tied {
		return nil, fmt.Errorf("columnMask '%.40s' can be read from either end: set the option mask_order to '%s' or '%s'",
			mask, highByteFirst, lowByteFirst)
	}
	return best, nil
}

// fitOf counts the signs that a mask is read from the right end: it has every value that came, and no bit past the columns.
func fitOf(row image, has func(name string) bool, withinColumns bool) (fit int) {
	if withinColumns {
		fit++
	}
	for name, field := range row {
		if !isNull(field) && !has(name) {
			return fit
		}
	}
	return fit + 1
}

// ordinalsOf numbers the fields of a well-formed object from 1.
func ordinalsOf(object json.RawMessage) map[string]int {
	ordinals, tokens := map[string]int{}, json.NewDecoder(bytes.NewReader(object))
	for _, err := tokens.Token(); err == nil && tokens.More(); err = tokens.Decode(new(json.RawMessage)) {
		name, _ := tokens.Token() // A failure comes again from Decode.
		ordinals[fmt.Sprint(name)] = len(ordinals) + 1
	}
	return ordinals
}
