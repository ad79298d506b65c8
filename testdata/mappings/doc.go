// Package mappings checks datasets against plain queries over their sources, under random changes.
package mappings
