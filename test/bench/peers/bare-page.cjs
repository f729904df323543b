/** The least that an Electron app can do to show a model. */
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { app, BrowserWindow } = require('electron');

app.commandLine.appendSwitch('enable-unsafe-swiftshader');
app.whenReady().then(() => {
  const query = { model: pathToFileURL(process.argv.at(-1)).href };
  return new BrowserWindow({ width: 1440, height: 900 }).loadFile(join(__dirname, 'bare-page.html'), { query });
});
