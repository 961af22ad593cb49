const unused = () => {
  throw new Error('gray-matter was called without an engine');
};

module.exports = { safeLoad: unused, safeDump: unused };
