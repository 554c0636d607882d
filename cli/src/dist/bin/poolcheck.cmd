@echo off
rem Runs poolcheck from an unpacked archive.
setlocal
set "POOLCHECK_JAVA=java"
if defined JAVA_HOME set "POOLCHECK_JAVA=%JAVA_HOME%\bin\java"

"%POOLCHECK_JAVA%" -version >nul 2>&1
if %ERRORLEVEL% neq 0 (
  echo poolcheck: cannot run java; set JAVA_HOME to a JDK, 17 or later 1>&2
  exit /b 2
)
"%POOLCHECK_JAVA%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Dpoolcheck.launcher=poolcheck -cp "%~dp0..\lib\*" dev.poolcheck.cli.command.Main %*
exit /b %ERRORLEVEL%
