package spelling

import (
	"strconv"
	"strings"
)

// months gives the number of a month from its English, French, German or Spanish name.
var months = func() map[string]string {
	numbers := map[string]string{}
	for i, names := range []string{
		"jan january janv janvier januar ene enero",
		"feb february févr fév février februar febrero",
		"mar march mars mär mrz märz marzo",
		"apr april avr avril abr abril",
		"may mai mayo",
		"jun june juin juni junio",
		"jul july juil juillet juli julio",
		"aug august août ago agosto",
		"sep sept september septembre septiembre",
		"oct october octobre okt oktober octubre",
		"nov november novembre noviembre",
		"dec december déc décembre dez dezember dic diciembre",
	} {
		for name := range strings.FieldsSeq(names) {
			numbers[name] = strconv.Itoa(i + 1)
		}
	}
	return numbers
}()

var (
	weekdays = setOf("mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday thursday friday saturday sunday")
	// gaps stand for a number or date that is not there. In a column of text they are words: NA is a ticker.
	gaps = setOf("N/A n/a #N/A NA na N.A. n.a. NaN nan NAN None none null Null nil - -- – — . 0000-00-00")
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// ScanBool reads true or false, in any letter case.
func ScanBool(text string) (truth, ok bool) {
	truth = strings.EqualFold(text, "true")
	return truth, truth || strings.EqualFold(text, "false")
}
