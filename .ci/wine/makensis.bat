@echo off
rem Debian's makensis, as a Windows command. Wine can start a Linux program, but not wait for it.
if exist Z:\tmp\makensis.status del Z:\tmp\makensis.status
start /unix /work/checkout/.ci/wine/run-makensis %*
:wait
python -c "import time; time.sleep(1)"
if not exist Z:\tmp\makensis.status goto wait
type Z:\tmp\makensis.log
set /p status=<Z:\tmp\makensis.status
exit /b %status%
