package main

import "fmt"

// warmShare is the part of the rows that a writer loads before it is timed. That warms it, and leaves INSERT keys to
// check against: it asks nothing of an empty region.
const warmShare = 20

// writer is the work of loading the rows with ids from one up to another into the table flows.
type writer func(from, to int64) contender

func hbaseWrite(l *lab) ([]figure, error) {
	f, err := l.stageFlows()
	if err != nil {
		return nil, err
	}
	writers := []writer{
		func(from, to int64) contender {
			return f.inJava("", "load", "flows", fmt.Sprint(from), fmt.Sprint(to), fmt.Sprint(f.accounts))
		},
		func(from, to int64) contender { return f.copying("REPLACE", "flows", from, to) },
		func(from, to int64) contender { return f.copying("INSERT", "flows", from, to) },
	}
	took, warm := make([]timing, len(writers)), f.rows/warmShare
	for i, write := range writers {
		if took[i], err = f.timeLoad(write(0, warm), write(warm, f.rows)); err != nil {
			return nil, err
		}
	}
	java, replace, insert := took[0], took[1], took[2]
	return []figure{
		speedFigure("HBase bulk REPLACE", f.rows-warm, replace, "BufferedMutator", java, atLeast(2)),
		timeFigure("HBase bulk INSERT", insert, "REPLACE", replace, atMost(2.5)),
	}, nil
}

// timeLoad times the last of some loads into a new table, and drops that so that its compactions slow no other.
func (f *flowSet) timeLoad(loads ...contender) (took timing, err error) {
	if err := f.own.exec(f.definition("flows", "flows", "")); err != nil {
		return took, err
	}
	for _, load := range loads {
		if took, err = load(); err != nil {
			return took, err
		}
		if _, err := f.java.Run("flush", f.prefix+"flows"); err != nil {
			return took, err
		}
	}
	if _, err := f.totalling("flows", totalsOf(f.rows))(); err != nil {
		return took, err
	}
	return took, f.own.exec("DROP TABLE flows")
}
