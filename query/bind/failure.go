package bind

import "bourse/sqlerr"

// failure carries an error from any depth of binding to the exported function that began it.
type failure struct{ err error }

func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case failure:
		*err = r.err
	default:
		panic(r)
	}
}

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](result T, err error) T {
	check(err)
	return result
}

func fail(code sqlerr.Code, format string, args ...any) { check(sqlerr.New(code, format, args...)) }

func refuse(format string, args ...any) { check(sqlerr.Unsupported(format, args...)) }
