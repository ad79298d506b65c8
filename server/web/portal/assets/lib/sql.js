/**
 * Quotes a name, or the parts of a qualified one.
 * @param {...string} parts
 */
export const quoteName = (...parts) => parts.map((part) => `\`${part.replaceAll("`", "``")}\``).join(".");

/**
 * Quotes text for the places where a parameter cannot go.
 * @param {string} text
 */
export const quoteText = (text) => `'${text.replace(/['\\]/g, "$&$&")}'`;
