package posting

// System is the source system of the lines that rules post.
const System = "POSTING"
