// Planning a statement makes thousands of small objects. This build of DuckDB has jemalloc, which is quicker at that
// than glibc, but uses it only for buffers. So C++'s new and delete go to it too; their forms for arrays call these.
#include <cstddef>
#include <new>

extern "C" {
void *duckdb_je_malloc(std::size_t);
void duckdb_je_free(void *);

// These are DuckDB's own settings, which it makes too late now that a static initialiser allocates first.
const char *duckdb_je_malloc_conf = "oversize_threshold:268435456,dirty_decay_ms:1000,muzzy_decay_ms:1000,narenas_ratio:1";
}

void *operator new(std::size_t size, const std::nothrow_t &) noexcept { return duckdb_je_malloc(size); }

void *operator new(std::size_t size) {
	if (void *memory = duckdb_je_malloc(size)) {
		return memory;
	}
	throw std::bad_alloc();
}

void operator delete(void *memory) noexcept { duckdb_je_free(memory); }

void operator delete(void *memory, std::size_t) noexcept { duckdb_je_free(memory); }
