@echo off
setlocal EnableExtensions DisableDelayedExpansion
title Omba

if not exist "%~dp0python\python.exe" goto unextracted
if not exist "%~dp0{app}\offline\index.html" goto unextracted

rem Settings for another Python on this computer must not reach this one. The list fails if it is empty.
set "PYTHONHOME=none"
for /f "delims==" %%v in ('set PYTHON') do set "%%v="
set "PYTHONNOUSERSITE=1"
set "PYTHONSAFEPATH=1"
rem This folder may be read-only.
set "PYTHONPYCACHEPREFIX=%LOCALAPPDATA%\omba\Cache\python"
set "OMBA_SITE=%~dp0{app}\offline"

if "%~1"=="" echo Omba is starting, and will open in your browser. Keep this window open while anyone plays.
"%~dp0python\python.exe" -m omba %*
set "code=%errorlevel%"
if "%code%"=="0" exit /b 0
if not "%~1"=="" exit /b %code%
echo Omba has stopped with error %code%.
pause
exit /b %code%

:unextracted
echo Extract the zip first: right-click Omba-windows.zip and choose "Extract All".
echo Then double-click Omba.cmd in the new folder, and leave it beside the other files there.
pause
exit /b 1
