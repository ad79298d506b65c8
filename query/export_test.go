package query

// FeedKinds lets tests add a kind of source.
var FeedKinds = feedKinds
