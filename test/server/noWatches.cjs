// Preloaded into the server. While ~/no-watches exists, the system has no file watch to give.
const fs = require('node:fs');

const { watch } = fs;
fs.watch = (...args) => {
  if (!fs.existsSync(`${process.env.HOME}/no-watches`)) return watch(...args);
  throw Object.assign(new Error('System limit for number of file watchers reached'), { code: 'ENOSPC' });
};
