@echo off
rem The command line, on Electron's own Node. Add this folder to the PATH.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\GLB Scope.exe" "%~dp0..\resources\app.asar\out\node\cli.cjs" %*
exit /b %ERRORLEVEL%
