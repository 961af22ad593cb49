// Stands in for write-file-atomic in the bundles. Loading it costs milliseconds, and most commands only read the history.
const load = () => require('../node_modules/write-file-atomic');

module.exports = (...args) => load()(...args);
module.exports.sync = (...args) => load().sync(...args);
