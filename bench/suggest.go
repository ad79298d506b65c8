package main

import (
	"fmt"
	"log"
	"regexp"
)

// suggestKeys are the tests in testdata/suggest, and the tables that each has a key for.
var suggestKeys = [][2]string{
	{"TestERPFiles", "7 public ERP files"}, {"TestOtherShapes", "19 invented exports"},
	{"TestLaterShapes", "16 later exports"}, {"TestLookalikes", "12 look-alikes"},
}

var suggestScore = regexp.MustCompile(`\d+ of \d+ columns right; .*`)

func suggestions(l *lab) (figures []figure, _ error) {
	for _, key := range suggestKeys {
		printed, err := l.output("go", "test", "-v", "-run", "^"+key[0]+"$", "bourse/testdata/suggest")
		if err != nil {
			return figures, err
		}
		name := "`hfo_suggest()` on " + key[1]
		right := figure{name: name + ": right", unit: "columns", peerName: "those with a counterpart"}
		wrong := figure{name: name + ": wrong", unit: "columns", peerName: "those proposed"}
		_, err = fmt.Sscanf(suggestScore.FindString(printed), "%g of %g columns right; %g of %g", &right.own, &right.peer, &wrong.own, &wrong.peer)
		if err != nil {
			log.Printf("  %s has no score: its files may be absent", key[0])
			continue
		}
		figures = append(figures, right, wrong)
	}
	return figures, nil
}
