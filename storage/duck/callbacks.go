package duck

/*
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

void bourseRelease(void *box);
void *bourseCopy(void *box);
void bourseBindScalar(void *info);
void bourseRunScalar(void *info, void *input, void *output);
void bourseBindScan(void *info);
void bourseStartScan(void *info);
void bourseRunScan(void *info, void *output);
*/
import "C"

import (
	"fmt"
	"runtime/cgo"
	"time"
	"unsafe"

	capi "github.com/duckdb/duckdb-go-bindings"

	"bourse/guard"
)

// callbackFailed is all that DuckDB is told of an error. The error itself waits in the statement.
const callbackFailed = "a Bourse callback failed"

// nap sleeps for less than the millisecond that Go's timers round up to.
func nap(d time.Duration) { C.usleep(C.useconds_t(d.Microseconds())) }

// box returns a C pointer that stands for v until DuckDB calls bourseRelease on it.
func box(v any) unsafe.Pointer {
	boxed := C.malloc(C.sizeof_uintptr_t)
	*(*cgo.Handle)(boxed) = cgo.NewHandle(v)
	return boxed
}

func unbox[T any](boxed unsafe.Pointer) T { return (*cgo.Handle)(boxed).Value().(T) }

//export bourseRelease
func bourseRelease(boxed unsafe.Pointer) {
	if f, ok := unbox[any](boxed).(*feed); ok {
		guard.Do(f.stop)
	}
	(*cgo.Handle)(boxed).Delete()
	C.free(boxed)
}

//export bourseCopy
func bourseCopy(boxed unsafe.Pointer) unsafe.Pointer { return box(unbox[any](boxed)) }

// attempt runs a callback's work and reports whether it succeeded.
func (s *statement) attempt(work func() error) bool {
	err := guard.Run(work)
	if err != nil {
		failure := err
		s.failure.Store(&failure)
	}
	return err == nil
}

// scalar is a function that DuckDB calls with a vector of rows at a time.
type scalar struct {
	name       string
	parameters []layout
	// variadic adds any number of parameters of any type.
	variadic bool
	// volatile keeps DuckDB from running the function on rows that the query excludes: on a whole dictionary, or
	// inside a scan, ahead of the filter that guards it.
	volatile bool
	result   layout
	run      func(s *statement, input capi.DataChunk, output capi.Vector) error
	db       *DB
}

func (f scalar) register(conn *Conn) error {
	f.db = conn.db
	function := capi.CreateScalarFunction()
	defer capi.DestroyScalarFunction(&function)
	capi.ScalarFunctionSetName(function, f.name)
	for _, parameter := range f.parameters {
		parameter.with(func(t capi.LogicalType) { capi.ScalarFunctionAddParameter(function, t) })
	}
	if f.variadic {
		layout{id: capi.TypeAny}.with(func(t capi.LogicalType) { capi.ScalarFunctionSetVarargs(function, t) })
		capi.ScalarFunctionSetSpecialHandling(function)
	}
	if f.volatile {
		capi.ScalarFunctionSetVolatile(function)
	}
	f.result.with(func(t capi.LogicalType) { capi.ScalarFunctionSetReturnType(function, t) })
	capi.ScalarFunctionSetExtraInfo(function, box(&f), C.bourseRelease)
	capi.ScalarFunctionSetBind(function, C.bourseBindScalar)
	capi.ScalarFunctionSetFunction(function, C.bourseRunScalar)
	if capi.RegisterScalarFunction(conn.handle, function) == capi.StateError {
		return fmt.Errorf("cannot register the function %s", f.name)
	}
	return nil
}

//export bourseBindScalar
func bourseBindScalar(pointer unsafe.Pointer) {
	info := capi.BindInfo{Ptr: pointer}
	err := guard.Run(func() error {
		var client capi.ClientContext
		capi.ScalarFunctionGetClientContext(info, &client)
		s := unbox[*scalar](capi.ScalarFunctionBindGetExtraInfo(info)).db.statementOf(client)
		capi.ScalarFunctionSetBindData(info, box(s), C.bourseRelease)
		capi.ScalarFunctionSetBindDataCopy(info, C.bourseCopy)
		return nil
	})
	if err != nil {
		capi.ScalarFunctionBindSetError(info, callbackFailed)
	}
}

//export bourseRunScalar
func bourseRunScalar(pointer, input, output unsafe.Pointer) {
	info := capi.FunctionInfo{Ptr: pointer}
	f, s := unbox[*scalar](capi.ScalarFunctionGetExtraInfo(info)), unbox[*statement](capi.ScalarFunctionGetBindData(info))
	if !s.attempt(func() error { return f.run(s, capi.DataChunk{Ptr: input}, capi.Vector{Ptr: output}) }) {
		capi.ScalarFunctionSetError(info, callbackFailed)
	}
}

func registerScan(conn *Conn) error {
	function := capi.CreateTableFunction()
	defer capi.DestroyTableFunction(&function)
	capi.TableFunctionSetName(function, scanFunction)
	layout{id: capi.TypeBigInt}.with(func(t capi.LogicalType) { capi.TableFunctionAddParameter(function, t) })
	capi.TableFunctionSetExtraInfo(function, box(conn.db), C.bourseRelease)
	capi.TableFunctionSetBind(function, C.bourseBindScan)
	capi.TableFunctionSetInit(function, C.bourseStartScan)
	capi.TableFunctionSetFunction(function, C.bourseRunScan)
	if capi.RegisterTableFunction(conn.handle, function) == capi.StateError {
		return fmt.Errorf("cannot register the function %s", scanFunction)
	}
	return nil
}

//export bourseBindScan
func bourseBindScan(pointer unsafe.Pointer) {
	info := capi.BindInfo{Ptr: pointer}
	var client capi.ClientContext
	capi.TableFunctionGetClientContext(info, &client)
	s := unbox[*DB](capi.BindGetExtraInfo(info)).statementOf(client)
	bound := s.attempt(func() error {
		scan, err := bindScan(s, info)
		if err == nil {
			capi.BindSetBindData(info, box(scan), C.bourseRelease)
		}
		return err
	})
	if !bound {
		capi.BindSetError(info, callbackFailed)
	}
}

//export bourseStartScan
func bourseStartScan(pointer unsafe.Pointer) {
	info := capi.InitInfo{Ptr: pointer}
	scan := unbox[*scan](capi.InitGetBindData(info))
	started := scan.statement.attempt(func() error {
		capi.InitSetInitData(info, box(newFeed(scan)), C.bourseRelease)
		capi.InitSetMaxThreads(info, capi.IdxT(scan.threads()))
		return nil
	})
	if !started {
		capi.InitSetError(info, callbackFailed)
	}
}

//export bourseRunScan
func bourseRunScan(pointer, output unsafe.Pointer) {
	info := capi.FunctionInfo{Ptr: pointer}
	f := unbox[*feed](capi.FunctionGetInitData(info))
	s := f.scan.statement
	if err := guard.Run(func() error { return f.scan.fill(capi.DataChunk{Ptr: output}, f) }); err != nil {
		// This wakes the threads that wait for other splits, which DuckDB would wait for in turn.
		s.cancel(err)
		capi.FunctionSetError(info, callbackFailed)
	}
}
